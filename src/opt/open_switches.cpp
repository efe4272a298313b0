#include "opt/passes.h"
#include "opt/splicer.h"
#include "opt/tangles.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

/// Such a Switch has only one successor in the graph, and dxil-spirv then gives it no place to merge.
bool hasOneWayOn(const Body& body, const Structure& structure, const Structure::RegionInfo& region) {
  const Inst& first = body.insts[region.firstMarker + 1];
  for (u32 arm = region.firstMarker; arm != region.end; arm = structure.next(arm))
    if (const Inst& inst = body.insts[arm + 1]; !isJump(inst) ||
                                                placeOf(structure, inst) != placeOf(structure, first) ||
                                                !std::ranges::equal(body.operandsOf(inst), body.operandsOf(first)))
      return false;
  return true;
}

/// Whether the arms of a Switch fail to meet at one place, within the loop around it, as SPIR-V's must.
bool isOpen(const Body& body, const Structure& structure, u32 id) {
  const Structure::RegionInfo& region = structure.region(id);
  const u32 secondArm = structure.next(region.firstMarker);
  if (secondArm == region.end || hasOneWayOn(body, structure, region))
    return true;
  if (structure.isSelfContained(id))
    return false;
  const u32 next = structure.after(id);
  if (structure.next(secondArm) == region.end || (region.exitCount != 0 && !isJump(body.insts[next])))
    return true;
  for (u32 outer = region.parent; outer != 0 && outer >= region.outermostTarget; outer = structure.region(outer).parent)
    if (body.insts[structure.region(outer).opener].op == Op::Loop)
      return true;
  const auto goesElsewhere = [&](const Inst& inst) {
    return isJump(inst) && structure.targetOf(inst) < id && structure.targetOf(inst) != region.outermostTarget;
  };
  return std::any_of(&body.insts[region.opener], &body.insts[region.end], goesElsewhere) ||
         (region.exitCount != 0 && goesElsewhere(body.insts[next]));
}

/// Begins the If of a Case. The default needs none.
Value beginTest(Splicer& splicer, const Inst& marker) {
  Builder& builder = splicer.builder();
  const Inst& opener = splicer.source().insts[marker.immediate];
  builder.setLocation(opener.loc);
  Value matches;
  for (const Value label : splicer.source().operandsOf(marker)) {
    const Value equal = builder.compare(Predicate::Eq, splicer[splicer.source().operand(opener, 0)], label);
    matches = matches ? builder.binary(Op::Or, matches, equal) : equal;
  }
  const Hint hint = opener.hint() == Hint::ForceCase || opener.hint() == Hint::Call ? Hint::Branch : opener.hint();
  return matches ? builder.make(Op::If, {}, static_cast<u32>(hint), {matches}) : Value();
}

} // namespace

bool splitOpenSwitches(Module& module, Body& body, const Structure& structure) {
  std::vector<u32> openers;
  for (u32 id = 1; id < structure.regionCount(); ++id)
    if (const u32 opener = structure.region(id).opener;
        body.insts[opener].op == Op::Switch && isOpen(body, structure, id))
      openers.push_back(opener);
  if (openers.empty())
    return false;

  Splicer splicer(module, body);
  Builder& builder = splicer.builder();
  const Body& source = splicer.source();
  const auto isSplit = [&](u32 opener) { return std::ranges::binary_search(openers, opener); };
  // For each split Switch that is open here, the If of its current case.
  SmallVector<Value> tests;
  for (u32 at = 0; at < source.size(); ++at) {
    const Inst& inst = source.insts[at];
    splicer.moveTo(at);
    if (inst.op == Op::Switch && isSplit(at)) {
      splicer.replace(at, builder.append(Op::Block, {}, 0, {}));
      tests.emplace_back();
    } else if (inst.op == Op::Case && isSplit(inst.immediate)) {
      if (tests.back())
        splicer.endTest(tests.back());
      tests.back() = beginTest(splicer, inst);
      if (!tests.back())
        tests.pop_back();
    } else {
      splicer.copy(at);
    }
  }
  return true;
}

} // namespace dxilc::opt
