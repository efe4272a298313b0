#include "base/format.h"
#include "dxil/emit/signature_packing.h"
#include "emit/fixture.h"

namespace dxilc::emit {
namespace {

using ir::Op;
using ir::Value;
using ops::SemanticKind;

struct Registers : testing::Test, Fixture {
  static constexpr ir::DataType rawBuffer{.kind = ir::DataType::Resource, .name = "ByteAddressBuffer"};

  void declare(std::string_view name, std::optional<u32> firstRegister, u32 count = 1, bool isUsed = true) {
    module.resources.push_back({.name = name,
                                .properties = {ops::ResourceKind::RawBuffer},
                                .type = &rawBuffer,
                                .dimensions = module.arena.copy(std::array{count}),
                                .firstRegister = firstRegister});
    if (isUsed)
      builder.handle(builder.int32(module.resources.size() - 1), builder.int32(0));
  }

  std::string bindings() {
    const std::unique_ptr<Program> program = emit();
    if (!program)
      return diagnostics.all().front().message;
    std::string text;
    for (const dxil::Resource& resource : program->shader.resourcesOf(ops::ResourceClass::Srv))
      appendFormat(text, "{}:t{} ", resource.name, resource.lowerBound);
    return text;
  }
};

TEST_F(Registers, ImplicitOnesTakeTheFirstGapThatFits) {
  declare("pair", {}, 2);
  declare("unused", 0, 1, false);
  declare("endless", {}, ir::Resource::unbounded);
  declare("one", {});
  declare("fixed", 1);
  EXPECT_EQ(bindings(), "pair:t2 endless:t4 one:t0 fixed:t1 ");
}

TEST_F(Registers, UnusedOnesCanBeReserved) {
  options.reserveUnusedRegisters = true;
  declare("unused", 0, 3, false);
  declare("over", 1);
  declare("one", {});
  EXPECT_EQ(bindings(), "over:t1 one:t3 ");
}

TEST_F(Registers, MayNotOverlap) {
  declare("a", 2, 4);
  declare("b", 5);
  EXPECT_EQ(bindings(), "resource 'b' at register t5 overlaps with resource 'a' at register t2, in space 0");
}

TEST_F(Registers, RunOutAfterAnUnboundedArray) {
  declare("a", 0, ir::Resource::unbounded);
  declare("b", {});
  EXPECT_EQ(bindings(), "resource 'b' could not be allocated: space 0 has no room among its 't' registers");
}

ops::SignatureElement element(u8 columns, SemanticKind kind = SemanticKind::Arbitrary, u32 rows = 1,
                              ops::Interpolation interpolation = ops::Interpolation::Linear) {
  return {"A", kind, ops::ComponentType::F32, interpolation, std::vector<u32>(rows), rows, columns};
}

std::string packed(std::vector<ops::SignatureElement> elements, Stage stage, Packing packing = Packing::PrefixStable) {
  if (packSignature(elements, stage, ops::SignatureKind::Input, {}, packing))
    return "no room";
  std::string text;
  for (const ops::SignatureElement& placed : elements)
    appendFormat(text, "{}.{} ", placed.startRow, placed.startColumn);
  return text;
}

TEST(Packing, FollowsTheRulesForSharingARegister) {
  using enum SemanticKind;
  constexpr auto flat = ops::Interpolation::Constant;
  EXPECT_EQ(packed({element(2), element(3), element(1), element(1)}, Stage::Pixel), "0.0 1.0 0.2 0.3 ");
  EXPECT_EQ(packed({element(2), element(3), element(1)}, Stage::Vertex), "0.0 1.0 2.0 ");
  EXPECT_EQ(packed({element(1), element(1, Arbitrary, 1, flat), element(1)}, Stage::Pixel), "0.0 1.0 0.1 ");
  EXPECT_EQ(packed({element(1, PrimitiveId, 1, flat), element(1, Arbitrary, 1, flat)}, Stage::Pixel), "0.0 1.0 ");
  EXPECT_EQ(packed({element(1, Arbitrary, 2, flat), element(1, ViewportArrayIndex, 1, flat)}, Stage::Pixel),
            "0.0 2.0 ");
  EXPECT_EQ(
      packed({element(1, ClipDistance), element(1), element(2, CullDistance), element(1, SampleIndex)}, Stage::Pixel),
      "0.0 1.0 0.1 -1.-1 ");
  EXPECT_EQ(packed({element(1, ClipDistance), element(2), element(4)}, Stage::Pixel, Packing::Optimized),
            "1.2 1.0 0.0 ");
  EXPECT_EQ(packed({element(4, Arbitrary, 32), element(1)}, Stage::Pixel), "no room");
}

TEST(ViewIdState, FollowsValuesAndControlFlow) {
  Fixture shader(Stage::Vertex);
  shader.module.target.shaderModel = {6, 1};
  shader.module.entryPoints.front().signatures = {{element(2)}, {element(3)}};
  ir::Builder& builder = shader.builder;
  const Value zero = builder.int32(0);
  const auto load = [&](u8 column) {
    return builder.dxil(Op::LoadInput, ir::Scalar::F32,
                        {zero, zero, builder.int8(column), builder.undef(ir::Scalar::I32)});
  };
  const auto store = [&](u8 column, Value value) {
    builder.dxil(Op::StoreOutput, ir::Scalar::F32, {zero, zero, builder.int8(column), value});
  };
  const Value first = load(0), second = load(1);
  builder.beginIf(builder.compare(ir::Predicate::Eq, builder.dxil(Op::ViewID, ir::Scalar::I32), zero));
  store(1, first);
  builder.end();
  store(0, first);
  store(2, second);
  // Two inputs and three outputs; then the outputs that depend on the view ID, and on each input.
  EXPECT_EQ(shader.emit()->shader.viewIdState, (std::vector<u32>{2, 3, 0b010, 0b011, 0b100}));
}

} // namespace
} // namespace dxilc::emit
