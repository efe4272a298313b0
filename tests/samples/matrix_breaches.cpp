#include "ops/matrix.h"
#include "samples/sample.h"

// For each rule of linear algebra, a call that breaks it.

namespace dxilc::validate {
namespace {

using enum ops::MatrixUse;
using enum ops::MatrixScope;

TypeId matrix(Sample& s, ops::MatrixUse use, ops::MatrixScope scope = Wave, u32 rows = 4, u32 columns = 4,
              ops::ComponentType component = ops::ComponentType::F32) {
  const std::string name = std::string(ops::matrixTypePrefix) + ops::codeOf({component, rows, columns, use, scope});
  return s.module.structType(name, {s.module.pointerType(TypeId::I8)});
}

ValueId someMatrix(Sample& s, ops::MatrixUse use, ops::MatrixScope scope = Wave, u32 rows = 4, u32 columns = 4) {
  return s.module.zero(matrix(s, use, scope, rows, columns));
}

TypeId lanes(Sample& s, u32 count, TypeId scalar = TypeId::Float) { return s.module.vectorType(scalar, count); }

ops::Overload openTypeOf(const dxil::Module& module, TypeId id) {
  const dxil::Type& type = module[id];
  if (type.kind == dxil::TypeKind::Struct)
    return ops::Overload::object(type.name);
  const ops::Type scalar = module.scalarType(id) == TypeId::Float ? ops::Type::F32 : ops::Type::I32;
  return type.kind == dxil::TypeKind::Vector ? ops::Overload::vectorOf(scalar, type.count) : ops::Overload::of(scalar);
}

/// Its numbers are floats or i32.
void callOpen(Sample& s, Op op, TypeId result, std::vector<ValueId> operands) {
  const ops::OpInfo& info = ops::info(op);
  std::vector<TypeId> types{TypeId::I32};
  std::vector<ops::Overload> openTypes;
  if (isOpen(info.result))
    openTypes.push_back(openTypeOf(s.module, result));
  for (size_t position = 0; position < operands.size(); ++position) {
    types.push_back(s.code().typeOf(operands[position]));
    if (isOpen(info.parameters[position].type))
      openTypes.push_back(openTypeOf(s.module, types.back()));
  }
  operands.insert(operands.begin(), s.int32(numberOf(op)));
  s.code().call(s.module.addFunction(ops::openDeclarationName(op, openTypes), s.module.functionType(result, types),
                                     s.module.functionAttributes({dxil::AttributeKind::NoUnwind})),
                operands);
}

void fill(Sample& s, TypeId result) { callOpen(s, Op::LinAlgFillMatrix, result, {s.int32(1)}); }

void multiply(Sample& s, TypeId result, ValueId b) {
  callOpen(s, Op::LinAlgMatrixMultiply, result, {someMatrix(s, A), b});
}

void accumulate(Sample& s, ValueId left, ValueId right) {
  callOpen(s, Op::LinAlgMatrixAccumulate, matrix(s, Accumulator), {left, right});
}

struct VectorProduct {
  ops::MatrixScope scope = Thread;
  u32 inputs = 4;
  u32 outputs = 4;
  bool isSigned = true;
  TypeId bias = TypeId::Float;
};

void multiplyVector(Sample& s, VectorProduct call) {
  callOpen(s, Op::LinAlgMatVecMulAdd, lanes(s, call.outputs),
           {someMatrix(s, A, call.scope), s.module.int1(call.isSigned), s.module.zero(lanes(s, call.inputs)),
            s.int32(static_cast<u32>(ops::ComponentType::F32)), s.module.zero(lanes(s, 4, call.bias))});
}

struct BufferAccess {
  ops::MatrixScope scope = Wave;
  bool isUav = true;
  u32 stride = 0;
  ops::MatrixLayout layout = ops::MatrixLayout::RowMajor;
  u32 alignment = 128;
};

void accessBuffer(Sample& s, Op op, BufferAccess call) {
  std::vector operands{s.handleOf(s.resource(ops::ResourceKind::RawBuffer, call.isUav)), s.int32(0),
                       s.int32(call.stride), s.int32(static_cast<u32>(call.layout)), s.int32(call.alignment)};
  if (op == Op::LinAlgMatrixLoadFromDescriptor)
    return callOpen(s, op, matrix(s, A, call.scope), operands);
  operands.insert(operands.begin(), someMatrix(s, Accumulator, call.scope));
  callOpen(s, op, TypeId::Void, operands);
}

constexpr Op loads = Op::LinAlgMatrixLoadFromDescriptor, stores = Op::LinAlgMatrixStoreToDescriptor;
constexpr ops::MatrixLayout optimal = ops::MatrixLayout::MulOptimal;

#define MATRIX_BREACH(rule, ...) BREACH(Instr##rule, Compute, 10, __VA_ARGS__)

// clang-format off
constexpr Breach matrixTable[] = {
    MATRIX_BREACH(Oload, fill(s, s.record())),
    MATRIX_BREACH(NoReadingUninitialized, multiply(s, matrix(s, Accumulator), s.module.undef(matrix(s, B)))),
    MATRIX_BREACH(LinAlgMetadataMissing, fill(s, matrix(s, A)); s.finish(); s.module.setNamedMetadata("dx.targetTypes", {})),
    MATRIX_BREACH(LinAlgIllegalKDim, fill(s, matrix(s, A, Wave, 4, 129))),
    MATRIX_BREACH(LinAlgIllegalKDim, fill(s, matrix(s, B, Wave, 3, 4))),
    MATRIX_BREACH(LinAlgIllegalComponentType, fill(s, matrix(s, A, Wave, 4, 4, ops::ComponentType::I1))),
    MATRIX_BREACH(LinAlgMatrixScopeMismatch2, fill(s, matrix(s, A, Thread))),
    MATRIX_BREACH(LinAlgMatrix2PartsMustMatch, callOpen(s, Op::LinAlgCopyConvertMatrix, matrix(s, A, Wave, 4, 8), {someMatrix(s, A, Wave, 4, 8), s.module.int1(true)})),
    MATRIX_BREACH(LinAlgMatrixUseMismatch, multiply(s, matrix(s, A), someMatrix(s, B))),
    MATRIX_BREACH(LinAlgMatrixScopeMustMatch3, multiply(s, matrix(s, Accumulator), someMatrix(s, B, ThreadGroup))),
    MATRIX_BREACH(LinAlgMatrixScopeMustMatch4, callOpen(s, Op::LinAlgMatrixMultiplyAccumulate, matrix(s, Accumulator), {someMatrix(s, A), someMatrix(s, B), someMatrix(s, Accumulator, ThreadGroup)})),
    MATRIX_BREACH(LinAlgMatrixMatrixKDimMustMatch, multiply(s, matrix(s, Accumulator), someMatrix(s, B, Wave, 8, 4))),
    MATRIX_BREACH(LinAlgMatrixMatrixResDimMustMatch, multiply(s, matrix(s, Accumulator), someMatrix(s, B, Wave, 4, 8))),
    MATRIX_BREACH(LinAlgMatrixNotExactMatch, accumulate(s, someMatrix(s, A), someMatrix(s, B))),
    MATRIX_BREACH(LinAlgMatrixUseMismatch2, accumulate(s, someMatrix(s, Accumulator), someMatrix(s, Accumulator))),
    MATRIX_BREACH(LinAlgMatrixScopeMismatch, multiplyVector(s, {.scope = Wave})),
    MATRIX_BREACH(LinAlgMatrixDimKVecKMismatch, multiplyVector(s, {.inputs = 5})),
    MATRIX_BREACH(LinAlgMatrixDimVectorMismatch, multiplyVector(s, {.outputs = 5})),
    MATRIX_BREACH(LinAlgMatrixUnsignedFloatTypeNotAllowed, multiplyVector(s, {.isSigned = false})),
    MATRIX_BREACH(LinAlgMatrixOutputBiasVecMismatch, multiplyVector(s, {.bias = TypeId::I32})),
    MATRIX_BREACH(ParamMinimumValue, accessBuffer(s, loads, {.alignment = 0})),
    MATRIX_BREACH(ParamMultiple, accessBuffer(s, stores, {.alignment = 64})),
    MATRIX_BREACH(LinAlgMatrixScopeReqLayout2, accessBuffer(s, loads, {.layout = optimal})),
    MATRIX_BREACH(LinAlgMatrixScopeReqLayout2, accessBuffer(s, Op::LinAlgMatrixAccumulateToDescriptor, {.scope = Thread})),
    MATRIX_BREACH(LinAlgMatrixLayoutReqStride, accessBuffer(s, loads, {.scope = Thread, .isUav = false, .stride = 16, .layout = optimal})),
    MATRIX_BREACH(LinAlgMatrixLoadThreadRequiresBAB, accessBuffer(s, loads, {.scope = Thread})),
    MATRIX_BREACH(LinAlgMatrixRequiresLayout2, accessBuffer(s, stores, {.layout = optimal})),
    MATRIX_BREACH(LinAlgMatrixRequiresRWBAB, accessBuffer(s, stores, {.isUav = false})),
};
// clang-format on

} // namespace

std::span<const Breach> matrixBreaches() { return matrixTable; }

} // namespace dxilc::validate
