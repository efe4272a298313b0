// What becomes of a variable that is read before it is set. The validator refuses an undefined operand of arithmetic,
// and an undefined value in a store to a resource. Both stay where DXC is sure to see them too. Elsewhere they are
// folded or made zero, since seeing further than DXC must not make an error.

#include "opt/rebuilder.h"

#include <algorithm>

namespace dxilc::opt {

/// Takes a sum, difference or product of floats, and its new operands.
bool Rebuilder::staysUndefinedRead(u32 index, Values operands) const {
  const Constants& constants = builder_.constants();
  const bool isLeft = constants.isUndef(operands[0]);
  Value other = operands[isLeft];
  if (!constants.isUndef(operands[!isLeft]) || other.isConstant())
    return false;
  // Two undefined terms may cancel, as in `lerp(undefined, x, 1)`.
  const Body& body = result_.body;
  if (body[other].op == Op::FMul && body.operand(body[other], 0).isInst() &&
      constants.bitsOf(body.operand(body[other], 1)))
    other = body.operand(body[other], 0);
  if ((body[other].op == Op::FAdd || body[other].op == Op::FSub) &&
      std::ranges::count(body.operandsOf(body[other]), operands[!isLeft]) != 0)
    return false;

  const Value old = source_.operand(source_.insts[index], !isLeft);
  if (old.isConstant() || options_.followsSealing)
    return old.isConstant();
  if (source_[old].op == Op::Load)
    return true;
  // Unrolling shows what a loop starts with. A branch within the loop may well skip the first iteration.
  u32 region = structure_.regionAround(index);
  while (region != 0 && source_.insts[structure_.region(region).opener].op == Op::Block)
    region = structure_.region(region).parent;
  return source_[old].op == Op::Param && structure_.ownerOf(old.index()) == region;
}

/// Whether a value of the source is what a loop adds up, in a variable that nothing set before.
bool Rebuilder::isSumFromNothing(Value old) const {
  const auto isOp = [&](Value value, Op op) { return value.isInst() && source_[value].op == op; };
  const auto givenBy = [&](u32 jump, Value phi) {
    return source_.operand(source_.insts[jump], source_[phi].immediate);
  };
  if (isOp(old, Op::Bitcast))
    old = source_.operand(source_[old], 0);
  while (isOp(old, Op::Result))
    old = givenBy(structure_.region(structure_.ownerOf(old.index())).firstExit, old);
  if (!isOp(old, Op::Param))
    return false;
  const Structure::RegionInfo& loop = structure_.region(structure_.ownerOf(old.index()));
  if (loop.firstContinue == none || !builder_.constants().isUndef(givenBy(loop.opener, old)))
    return false;
  const Value next = givenBy(loop.firstContinue, old);
  return (isOp(next, Op::Add) || isOp(next, Op::Sub)) &&
         std::ranges::count(source_.operandsOf(source_[next]), old) != 0;
}

void Rebuilder::defineResourceOperands(const Inst& inst, ValueList& operands) {
  if (operands.empty() || builder_.typeOf(operands[0]) != Scalar::Handle)
    return;
  const bool refusesSums = options_.keepsUninitializedReads && inst.type == Scalar::Void;
  for (u32 position = 1; position < operands.size(); ++position) {
    const Value old = source_.operand(inst, position);
    if (builder_.constants().isUndef(operands[position]) && old.isInst() && !(refusesSums && isSumFromNothing(old)))
      operands[position] = builder_.zero(builder_.typeOf(operands[position]));
  }
}

} // namespace dxilc::opt
