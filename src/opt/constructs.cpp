#include "opt/constructs.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

bool isExitedFromWithin(const Structure& structure, u32 id) {
  for (u32 exit = structure.region(id).firstExit; exit != none; exit = structure.next(exit))
    if (structure.regionAround(exit) != id)
      return true;
  return false;
}

/// Whether only a step such as `++i` follows a Block in its loop, and then the loop's only Continue. SPIRV-Cross
/// repeats a continue target at each jump to it, and fails on some that hold more.
bool isLoopBody(const Body& body, const Structure& structure, u32 id) {
  constexpr u32 longestStep = 12;
  const Structure::RegionInfo& loop = structure.region(structure.region(id).parent);
  if (loop.firstContinue == none || loop.firstContinue + 1 != loop.end)
    return false;
  const std::span<const Inst> rest(&body.insts[structure.after(id)], &body.insts[loop.firstContinue]);
  return rest.size() <= longestStep && std::ranges::all_of(rest, [](const Inst& inst) { return isPure(inst.op); });
}

Construct constructOfBlock(const Body& body, const Structure& structure, u32 id, std::span<const Construct> outer) {
  if (!isExitedFromWithin(structure, id))
    return Construct::Sequence;
  const Inst& next = body.insts[structure.region(id).end + 1];
  if (next.op == Op::Return || (next.op == Op::Exit && outer[structure.targetOf(next)] == Construct::Last))
    return Construct::Last;
  return isLoopBody(body, structure, id) ? Construct::LoopBody : Construct::Breakable;
}

} // namespace

std::vector<Construct> chooseConstructs(const Body& body, const Structure& structure) {
  std::vector<Construct> constructs(structure.regionCount(), Construct::Last);
  for (u32 id = 1; id < structure.regionCount(); ++id) {
    const Op op = body.insts[structure.region(id).opener].op;
    if (op == Op::Block)
      constructs[id] = constructOfBlock(body, structure, id, constructs);
    else if (op == Op::Loop)
      constructs[id] = Construct::Loop;
    else
      constructs[id] =
          op == Op::Switch || isExitedFromWithin(structure, id) ? Construct::Breakable : Construct::Selection;
  }
  return constructs;
}

std::optional<std::vector<Tangle>> findMultiLevelJumps(const Body& body, const Structure& structure) {
  constexpr u64 mostRelayedValues = 1U << 22;
  const std::vector<Construct> constructs = chooseConstructs(body, structure);
  std::vector<Tangle> tangles(structure.regionCount());
  u64 relayed = 0;
  for (u32 at = 0; at < body.size(); ++at) {
    const Inst& jump = body.insts[at];
    const u32 target = structure.targetOf(jump);
    if (constructs[target] == Construct::Last)
      continue;
    const auto goesToSamePlace = [&](u32 other) {
      return placeOf(structure, body.insts[other]) == placeOf(structure, jump);
    };
    for (u32 id = structure.regionAround(at); id != target; id = structure.region(id).parent) {
      if (constructs[id] != Construct::Loop &&
          (constructs[id] != Construct::Breakable || constructs[target] != Construct::Breakable))
        continue;
      Tangle& tangle = tangles[id];
      if (std::ranges::any_of(tangle.jumps, goesToSamePlace))
        break;
      tangle.region = id;
      tangle.jumps.push_back(at);
      relayed += (u64{jump.operandCount} + 1) * (structure.region(id).exitCount + tangle.jumps.size());
      if (relayed > mostRelayedValues)
        return std::nullopt;
    }
  }
  std::erase_if(tangles, [](const Tangle& tangle) { return tangle.jumps.empty(); });
  return tangles;
}

} // namespace dxilc::opt
