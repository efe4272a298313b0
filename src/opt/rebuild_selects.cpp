#include "opt/rebuilder.h"
#include "opt/speculation.h"

namespace dxilc::opt {

bool Rebuilder::flatten(u32 opener) {
  if (mapped(source_.operand(source_.insts[opener], 0)).isConstant())
    return false;
  const u32 common = findFlattenedJump(builder_.module(), source_, structure_, opener);
  if (common == none)
    return false;
  result_.flattened = true;
  ValueList values = selectBetweenArms(opener, opener);
  if (const u32 id = structure_.regionOpenedBy(opener); structure_.isSelfContained(id))
    bindAll(structure_.region(id).end + 1, asSpan(values));
  else
    jump(source_.insts[common], values);
  return true;
}

/// These two follow the paths that `findFlattenedJump` approved, and give the operands of the common jump.
Rebuilder::ValueList Rebuilder::selectBetweenArms(u32 opener, u32 root) {
  const Inst& branch = source_.insts[opener];
  ValueList values = speculate(opener + 1, root);
  const ValueList otherwise = speculate(structure_.region(structure_.regionOpenedBy(opener)).firstMarker + 1, root);
  builder_.setLocation(branch.loc);
  simplifier_.setPrecise(branch.precise || options_.allPrecise);
  simplifier_.setRelaxed(false);
  for (size_t position = 0; position < values.size(); ++position) {
    Value operands[] = {mapped(source_.operand(branch, 0)), values[position], otherwise[position]};
    values[position] = simplifier_.make(Op::Select, builder_.typeOf(values[position]), 0, operands);
  }
  return values;
}

Rebuilder::ValueList Rebuilder::speculate(u32 at, u32 root) {
  while (true) {
    const Inst& inst = source_.insts[at];
    copyNotes(at, true);
    if (inst.op != Op::If && !isTerminator(inst.op)) {
      builder_.setLocation(inst.loc);
      copyInst(at++);
      continue;
    }
    const u32 id = inst.op == Op::If ? structure_.regionOpenedBy(at) : structure_.targetOf(inst);
    if (inst.op == Op::If && !structure_.isSelfContained(id))
      return selectBetweenArms(at, root);
    ValueList values = inst.op == Op::If ? selectBetweenArms(at, at) : operandsOf(inst);
    if (inst.op != Op::If && (inst.op != Op::Exit || inst.immediate < root || structure_.isSelfContained(id)))
      return values;
    bindAll(structure_.region(id).end + 1, asSpan(values));
    at = structure_.after(id);
  }
}

} // namespace dxilc::opt
