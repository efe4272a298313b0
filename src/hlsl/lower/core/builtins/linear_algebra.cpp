// The __builtin_LinAlg functions. Each is one operation with the same operands, whose result goes to an `out` argument.

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/builtins/call.h"
#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/lower/core/long_vectors.h"

namespace dxilc::lower::builtins {
namespace {

/// Of a value that DXIL takes whole.
ir::Type wholeTypeOf(const Context& context, const Type* type) {
  if (type->is(TypeKind::Void))
    return {};
  return type->is(TypeKind::Vector) ? ir::Type(context.irType(type->scalar), type->columns) : context.slotType(type);
}

/// DXIL is given the whole object, so the offset must also pass over what comes before the array in it. An offset
/// counts the matrix's components, whatever the array's are.
Value componentsBefore(Call& call, const SharedNumbers& array) {
  const u32 scalarBits = call.context.module[array.object].element.width();
  const u32 componentBits = ops::bitsOfComponent(sema::matrixTypeOf(call.type(0)).component);
  if (scalarBits < componentBits)
    return call.builder.binary(Op::DivU, array.start, call.builder.int32(componentBits / scalarBits));
  return scaleAndOffset(call.context, array.start, scalarBits / componentBits, 0);
}

Operands operandsOf(Call& call, u32 firstArgument) {
  Operands operands;
  Value skipped;
  for (u32 at = firstArgument; const ops::Parameter& parameter : ops::info(opcodeOf(call.rule.op)).parameters) {
    const u32 argument = at++;
    if (parameter.type == ops::Type::Shared) {
      const std::optional<SharedNumbers> array = sharedNumbersOf(call.context, call.place(argument));
      if (!array)
        call.context.fail("'{}' needs an array in groupshared memory", call.name());
      operands.push_back(Value::ofObject(array->object));
      skipped = componentsBefore(call, *array);
    } else if (parameter.type == ops::Type::Handle) {
      operands.push_back(call.handle(argument));
    } else if (parameter.type == ops::Type::Vector) {
      operands.push_back(packLanes(call.context, call[argument]));
    } else if (skipped && parameter.name == "offset") {
      operands.push_back(call.builder.binary(Op::Add, call[argument][0], skipped));
    } else {
      operands.push_back(call[argument][0]);
    }
  }
  return operands;
}

BuiltinResult matrixOperation(Call& call) {
  call.requireOperation();
  const bool hasOutput = call.count() > ops::info(opcodeOf(call.rule.op)).parameters.size();
  const Place* output = hasOutput ? call.place(0) : nullptr;
  const Operands operands = operandsOf(call, hasOutput);
  const Type* type = hasOutput ? call.type(0) : call.resultType();
  const Value result = call.builder.make(call.rule.op, wholeTypeOf(call.context, type), 0, asSpan(operands));
  if (type->is(TypeKind::Void))
    return {};
  const Values slots = type->is(TypeKind::Vector) ? unpackLanes(call.context, result) : call.context.single(result);
  if (!output)
    return slots;
  store(call.context, output, slots);
  return {};
}

} // namespace

Rule linearAlgebraRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::FillMatrix: return {matrixOperation, Op::LinAlgFillMatrix};
  case Builtin::ConvertMatrix: return {matrixOperation, Op::LinAlgCopyConvertMatrix};
  case Builtin::LoadMatrix: return {matrixOperation, Op::LinAlgMatrixLoadFromDescriptor};
  case Builtin::LoadSharedMatrix: return {matrixOperation, Op::LinAlgMatrixLoadFromMemory};
  case Builtin::StoreMatrix: return {matrixOperation, Op::LinAlgMatrixStoreToDescriptor};
  case Builtin::StoreSharedMatrix: return {matrixOperation, Op::LinAlgMatrixStoreToMemory};
  case Builtin::AccumulateToBuffer: return {matrixOperation, Op::LinAlgMatrixAccumulateToDescriptor};
  case Builtin::AccumulateToShared: return {matrixOperation, Op::LinAlgMatrixAccumulateToMemory};
  case Builtin::MatrixLength: return {matrixOperation, Op::LinAlgMatrixLength};
  case Builtin::MatrixCoordinate: return {matrixOperation, Op::LinAlgMatrixGetCoordinate};
  case Builtin::GetMatrixElement: return {matrixOperation, Op::LinAlgMatrixGetElement};
  case Builtin::SetMatrixElement: return {matrixOperation, Op::LinAlgMatrixSetElement};
  case Builtin::AccumulatorLayout: return {matrixOperation, Op::LinAlgMatrixQueryAccumulatorLayout};
  case Builtin::MultiplyMatrices: return {matrixOperation, Op::LinAlgMatrixMultiply};
  case Builtin::MultiplyAccumulate: return {matrixOperation, Op::LinAlgMatrixMultiplyAccumulate};
  case Builtin::AccumulateMatrix: return {matrixOperation, Op::LinAlgMatrixAccumulate};
  case Builtin::MultiplyVector: return {matrixOperation, Op::LinAlgMatVecMul};
  case Builtin::MultiplyAddVector: return {matrixOperation, Op::LinAlgMatVecMulAdd};
  case Builtin::OuterProduct: return {matrixOperation, Op::LinAlgMatrixOuterProduct};
  case Builtin::ConvertVector: return {matrixOperation, Op::LinAlgConvert};
  case Builtin::AccumulateVector: return {matrixOperation, Op::LinAlgVectorAccumulateToDescriptor};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins
