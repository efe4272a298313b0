#include "ir/builder.h"

#include "ir/evaluate.h"

#include <algorithm>
#include <array>

namespace dxilc::ir {

Value Builder::compare(Predicate predicate, Value left, Value right) {
  return make(Op::Compare, {Scalar::Bool, typeOf(left).lanes()}, static_cast<u32>(predicate), {left, right});
}

Value Builder::select(Value condition, Value ifTrue, Value ifFalse) {
  return make(Op::Select, typeOf(ifTrue), 0, {condition, ifTrue, ifFalse});
}

Value Builder::dxil(Op op, Type overload, Values operands) {
  return make(op, typeFrom(ops::info(opcodeOf(op)).result, overload), overload.bits(), operands);
}

Value Builder::call(FunctionId callee, Values arguments) {
  return make(Op::Call, module()[callee].returnType, static_cast<u32>(callee), arguments);
}

ObjectId Builder::declare(const Object& object) {
  const ObjectId id = module().add(object);
  make(Op::Declare, {}, static_cast<u32>(id), {});
  return id;
}

Value Builder::load(ObjectId object, Value index) {
  return make(Op::Load, module()[object].element, static_cast<u32>(object), {index});
}

void Builder::store(ObjectId object, Value index, Value value) {
  make(Op::Store, {}, static_cast<u32>(object), {value, index});
}

Value Builder::make(Op op, Type type, u32 immediate, Values operands) {
  if (!isReachable())
    return undef(type);
  const Value folded = fold(op, type, immediate, operands);
  return folded ? folded : append(op, type, immediate, operands);
}

Value Builder::fold(Op op, Type type, u32 immediate, Values operands) {
  if (type == Scalar::Void || operands.size() > maxEvaluatedOperands ||
      std::ranges::none_of(operands, &Value::isConstant))
    return {};
  std::array<Constant, maxEvaluatedOperands> known;
  size_t knownCount = 0;
  bool anyUndefined = false;
  for (const Value operand : operands)
    if (operand.isConstant())
      anyUndefined |= (known[knownCount++] = constants()[operand]).isUndef;

  if (anyUndefined && !isDxil(op) && op != Op::MakeVector && op != Op::Call && op != Op::Handle && op != Op::Read &&
      !isNative(op))
    return foldUndefined(op, type, immediate, operands);
  if (op == Op::Select && operands[0].isConstant())
    return operands[known[0].bits != 0 ? 1 : 2];
  // DXIL forbids a division by a constant zero, whose result does not depend on the dividend.
  if (op >= Op::DivU && op <= Op::RemS && operands[1] == zero(type))
    return constant(type, ~u64{0});
  if (knownCount != operands.size())
    return {};
  if (op == Op::Load && module().objects[immediate].storage == Storage::Constant &&
      !module().objects[immediate].record) {
    const Values table = module().objects[immediate].initializer;
    return known[0].bits < table.size() ? table[known[0].bits] : zero(type);
  }
  if (op == Op::ExtractLane)
    return constant(type, known[0].bits);
  const std::optional<u64> bits = evaluate(op, type, immediate, {known.data(), knownCount});
  return bits ? constant(type, *bits) : Value();
}

/// DXIL allows undef only in a phi, a call or a stored value. Elsewhere it spreads, or is taken as zero.
Value Builder::foldUndefined(Op op, Type type, u32 immediate, Values operands) {
  switch (op) {
  case Op::Add:
  case Op::Sub:
  case Op::FAdd:
  case Op::FSub:
  case Op::Trunc:
  case Op::FTrunc:
  case Op::FExt:
  case Op::Bitcast:
  case Op::Extract:
  case Op::ExtractLane: return undef(type);
  case Op::Select: return operands[constants().isUndef(operands[2]) ? 1 : 2];
  default: break;
  }
  std::array<Value, maxEvaluatedOperands> defined;
  std::transform(operands.begin(), operands.end(), defined.begin(),
                 [&](Value operand) { return constants().isUndef(operand) ? zero(typeOf(operand)) : operand; });
  return make(op, type, immediate, Values(defined.data(), operands.size()));
}

} // namespace dxilc::ir
