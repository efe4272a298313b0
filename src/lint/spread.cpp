#include "lint/spread.h"

#include <algorithm>

namespace dxilc::lint {

Spreads::Spreads(const Code& code)
    : code_(code), values_(code.body.size()), flows_(code.body.size()),
      objects_(code.structure.accessedObjects().size()), regions_(code.structure.regionCount()) {
  // Stopping early can only miss a warning.
  constexpr u32 mostSweeps = 12;
  for (u32 count = 0; count < mostSweeps && sweep();)
    ++count;
}

bool Spreads::sweep() {
  hasChanged_ = false;
  arms_.assign(1, {0});
  for (u32 index = 0; index < code_.body.size(); ++index) {
    const Inst& inst = code_.body.insts[index];
    flows_[index] = arms_.back().whole;
    if (opensRegion(inst.op)) {
      beginArm(index);
    } else if (inst.op == Op::Else || inst.op == Op::Case) {
      arms_.pop_back();
      beginArm(inst.immediate);
    } else if (inst.op == Op::End) {
      endRegion();
    } else if (isTerminator(inst.op)) {
      jump(inst);
    } else {
      hasChanged_ |= values_[index].include(valueOf(index));
    }
  }
  return hasChanged_;
}

void Spreads::beginArm(u32 opener) {
  const Inst& inst = code_.body.insts[opener];
  const u32 region = code_.structure.regionOpenedBy(opener);
  Arm arm{region, regions_[region].iterations, arms_.back().whole};
  if (inst.op == Op::If || inst.op == Op::Switch)
    arm.inner = {of(code_.body.operand(inst, 0)).spread, opener};
  arm.whole.include(arm.inner);
  arms_.push_back(arm);
}

void Spreads::endRegion() {
  const Divergence escapes = regions_[arms_.back().region].escapes;
  arms_.pop_back();
  arms_.back().inner.include(escapes);
  arms_.back().whole.include(escapes);
}

void Spreads::jump(const Inst& inst) {
  if (inst.op == Op::Unreachable)
    return;
  const u32 target = code_.structure.targetOf(inst);
  Divergence parted;
  for (auto arm = arms_.rbegin();; ++arm) {
    Region& region = regions_[arm->region];
    parted.include(arm->inner);
    const bool isLoop = arm->region != 0 && code_.structure.region(arm->region).loop == arm->region;
    if (isLoop && (arm->region != target || inst.op == Op::Exit))
      hasChanged_ |= region.iterations.include(parted);
    if (arm->region == target) {
      hasChanged_ |= (inst.op == Op::Continue ? region.continues : region.exits).include(parted);
      return;
    }
    region.escapes.include(parted);
  }
}

Divergence Spreads::valueOf(u32 index) {
  const Inst& inst = code_.body.insts[index];
  const Structure& structure = code_.structure;
  Divergence result;
  if (inst.op == Op::Result || inst.op == Op::Param) {
    structure.forEachIncoming(index, [&](Value value) { result.include(of(value)); });
    const u32 owner = structure.ownerOf(index), firstContinue = structure.region(owner).firstContinue;
    const bool hasOneContinue = firstContinue == none || structure.next(firstContinue) == none;
    const Divergence parted = inst.op == Op::Result ? regions_[owner].exits
                              : hasOneContinue      ? Divergence()
                                                    : regions_[owner].continues;
    if (parted.spread > result.spread)
      result = {parted.spread, of(code_.body.operand(code_.body.insts[parted.cause], 0)).cause};
    return result;
  }

  for (const Value operand : code_.body.operandsOf(inst))
    result.include(of(operand));
  if (accessesObject(inst.op) && code_.module[inst.object()].storage <= Storage::Static) {
    Divergence& contents = objects_[structure.object(inst.object()).ordinal];
    if (inst.op == Op::Store)
      hasChanged_ |= contents.include(result);
    result.include(contents);
  }
  const SpreadRule rule = spreadRuleOf(code_, inst);
  result.include({rule.least, index});
  result.spread = std::min(result.spread, rule.most);
  return result;
}

} // namespace dxilc::lint
