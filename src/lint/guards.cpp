#include "lint/guards.h"

namespace dxilc::lint {

Guards::Guards(Module& module, const Body& body, const Structure& structure) : nodeAt_(body.size()) {
  const Value yes = module.constants.ofBits(Scalar::Bool, 1);
  // By region: what holds at all of its exits so far.
  std::vector<u32> atExits(structure.regionCount(), none);
  u32 current = 0;
  bool isDiscarded = false;
  for (u32 index = 0; index < body.size(); ++index) {
    const Inst& inst = body.insts[index];
    nodeAt_[index] = current;
    if (inst.op == Op::If) {
      current = add(current, {body.operand(inst, 0), yes, true});
    } else if (inst.op == Op::Else) {
      current = add(nodeAt_[inst.immediate], {body.operand(body.insts[inst.immediate], 0), yes, false});
    } else if (inst.op == Op::Case) {
      current = enterCase(body, structure, inst);
    } else if (inst.op == Op::Discard) {
      current = add(current, {body.operand(inst, 0), yes, false});
      isDiscarded = body.operand(inst, 0) == yes;
    } else if (inst.op == Op::Exit && !isDiscarded) {
      u32& common = atExits[structure.targetOf(inst)];
      common = common == none ? current : commonTo(common, current);
    } else if (inst.op == Op::End) {
      const u32 region = structure.regionOpenedBy(inst.immediate);
      current = atExits[region] == none ? nodeAt_[inst.immediate] : atExits[region];
      if (structure.region(region).exitCount > 1 && !structure.isSelfContained(region))
        current = add(current, {.region = region});
    }
    isDiscarded &= !isTerminator(inst.op) && !opensRegion(inst.op);
  }
}

u32 Guards::add(u32 parent, const Fact& fact) {
  nodes_.push_back({parent, fact});
  return static_cast<u32>(nodes_.size() - 1);
}

u32 Guards::enterCase(const Body& body, const Structure& structure, const Inst& arm) {
  const Value selector = body.operand(body.insts[arm.immediate], 0);
  u32 node = nodeAt_[arm.immediate];
  if (arm.operandCount != 0)
    return arm.operandCount == 1 ? add(node, {selector, body.operand(arm, 0), true}) : node;
  const Structure::RegionInfo& region = structure.region(structure.regionOpenedBy(arm.immediate));
  for (u32 marker = region.firstMarker; marker != region.end; marker = structure.next(marker))
    for (const Value label : body.operandsOf(body.insts[marker]))
      node = add(node, {selector, label, false});
  return node;
}

/// A parent comes before its children.
u32 Guards::commonTo(u32 first, u32 second) const {
  while (first != second) {
    u32& later = first > second ? first : second;
    later = nodes_[later].parent;
  }
  return first;
}

} // namespace dxilc::lint
