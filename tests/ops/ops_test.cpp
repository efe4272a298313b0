#include "ops/matrix.h"
#include "ops/operands.h"
#include "ops/ops.h"

#include <gtest/gtest.h>

namespace dxilc::ops {
namespace {

TEST(Ops, ParsesPrototypes) {
  const OpInfo& load = info(Opcode::RawBufferLoad);
  EXPECT_EQ(load.result, Type::ResRet);
  ASSERT_EQ(load.parameters.size(), 5u);
  EXPECT_EQ(load.parameters[0].type, Type::Handle);
  EXPECT_FALSE(load.parameters[1].mustBeConstant);
  EXPECT_TRUE(load.parameters[3].mustBeConstant);
  EXPECT_EQ(load.parameters[3].name, "mask");
  EXPECT_EQ(load.shaderModel, (Version{6, 2}));
  EXPECT_TRUE(info(Opcode::ViewID).parameters.empty());
}

TEST(Ops, KnowsOverloadsAndStages) {
  EXPECT_FALSE(info(Opcode::Sin).overloads.has(Type::F64));
  EXPECT_TRUE(info(Opcode::Sin).overloads.hasVectorOf(Type::F16));
  EXPECT_FALSE(info(Opcode::FDot).overloads.has(Type::F32));
  EXPECT_TRUE(info(Opcode::Discard).allowedIn(Stage::Pixel));
  EXPECT_FALSE(info(Opcode::Discard).allowedIn(Stage::Compute));
}

TEST(Ops, RefusesReservedOpcodes) {
  EXPECT_EQ(opcodeFrom(13), Opcode::Sin);
  EXPECT_FALSE(opcodeFrom(230));
  EXPECT_FALSE(opcodeFrom(opcodeLimit));
}

TEST(Ops, NumbersTheExperimentalTable) {
  EXPECT_EQ(numberOf(Opcode::Sin), 13u);
  EXPECT_EQ(numberOf(Opcode::LinAlgFillMatrix), 0x8000000Cu);
  EXPECT_EQ(opcodeFrom(0x8000000C), Opcode::LinAlgFillMatrix);
  EXPECT_FALSE(opcodeFrom(static_cast<u32>(Opcode::LinAlgFillMatrix)));
  EXPECT_FALSE(opcodeFrom(0x80000020));
  EXPECT_FALSE(opcodeFrom(0xffffffff));
}

TEST(Ops, NamesMatrices) {
  const MatrixType tile{ComponentType::F8E4M3, 16, 128, MatrixUse::B, MatrixScope::ThreadGroup};
  const std::string name = std::string(matrixTypePrefix) + codeOf(tile);
  EXPECT_EQ(name, "dx.types.LinAlgMatrixC21M16N128U1S2");
  EXPECT_EQ(matrixTypeNamed(name), tile);
  EXPECT_FALSE(matrixTypeNamed("dx.types.LinAlgMatrixC21M16"));
  EXPECT_EQ(openDeclarationName(Opcode::LinAlgFillMatrix, std::array{Overload::object(name), Overload::of(Type::F32)}),
            "dx.op.linAlgFillMatrix.mC21M16N128U1S2.f32");
}

TEST(Ops, SpellsNames) {
  EXPECT_EQ(declarationName(Opcode::Sin, Overload::of(Type::F32)), "dx.op.unary.f32");
  EXPECT_EQ(declarationName(Opcode::UMax, Overload::vectorOf(Type::I16, 12)), "dx.op.binary.v12i16");
  EXPECT_EQ(declarationName(Opcode::Barrier, {}), "dx.op.barrier");
  EXPECT_EQ(declarationName(Opcode::TraceRay, Overload::pointerTo("struct.P")), "dx.op.traceRay.struct.P");
  EXPECT_EQ(structShape(Type::CBufRet, Type::F16, true).name, "dx.types.CBufRet.f16.8");
  EXPECT_EQ(structShape(Type::CBufRet, Type::F64, true).fieldCount, 2);
}

TEST(Ops, EncodesResourceProperties) {
  ResourceProperties buffer{.kind = ResourceKind::StructuredBuffer, .isUav = true, .detail = 16};
  EXPECT_EQ(buffer.encode(), (std::array<u32, 2>{4108, 16}));
  EXPECT_EQ(ResourceProperties::decode(4108, 16), buffer);
}

} // namespace
} // namespace dxilc::ops
