#include "opt/dxc_habits.h"

namespace dxilc::opt::dxc {

bool keepsUnread(const Object& groupshared) {
  return groupshared.count != 1 || groupshared.isInArray || groupshared.record;
}

/// It matters only for a value that may come from a resource.
bool keepsHiddenStore(const Module& module, const Body& body, const Inst& store) {
  const Value stored = body.operand(store, 0);
  return module[store.object()].storage == Storage::Groupshared && stored.isInst() && body[stored].op != Op::Load;
}

u32 findExitBeforeOverrun(const Body& body, const Structure& structure, u32 access) {
  const auto kindOf = [&](u32 id) { return id == 0 ? Op::Nop : body.insts[structure.region(id).opener].op; };
  u32 loop = structure.regionAround(access);
  while (kindOf(loop) == Op::Block && structure.region(loop).firstExit > access)
    loop = structure.region(loop).parent;
  if (kindOf(loop) != Op::Loop)
    return none;

  for (u32 at = access; at > structure.region(loop).opener; --at) {
    const Inst& jump = body.insts[at];
    if (!isTerminator(jump.op) || structure.targetOf(jump) > loop)
      continue;
    const Op before = body.insts[at - 1].op;
    const bool isWholeArm = before == Op::If || before == Op::Else;
    return jump.op == Op::Exit && isWholeArm && structure.region(structure.regionAround(at)).parent == loop ? at : none;
  }
  return none;
}

} // namespace dxilc::opt::dxc
