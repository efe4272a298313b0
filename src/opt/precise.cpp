#include "opt/passes.h"

#include <algorithm>

namespace dxilc::opt {

void propagatePrecise(Body& body, const Structure& structure) {
  std::vector<u32> pending;
  std::vector<bool> objectIsMarked;
  const auto mark = [&](Value value) {
    if (value.isInst() && !body[value].precise) {
      body.insts[value.index()].precise = true;
      pending.push_back(value.index());
    }
  };

  for (Inst& inst : body.insts) {
    if (inst.op != Op::Precise)
      continue;
    mark(body.operand(inst, 0));
    inst.op = Op::Nop;
    inst.operandCount = 0;
  }
  while (!pending.empty()) {
    const u32 index = pending.back();
    pending.pop_back();
    const Inst& inst = body.insts[index];
    for (const Value operand : body.operandsOf(inst))
      mark(operand);
    if (inst.op == Op::Result || inst.op == Op::Param) {
      structure.forEachIncoming(index, mark);
      // Which value arrives depends on the branches that lead to the jumps.
      const u32 owner = structure.ownerOf(index);
      const Structure::RegionInfo& region = structure.region(owner);
      for (u32 jump = region.firstExit; jump != none; jump = structure.next(jump))
        for (u32 id = structure.regionAround(jump); id >= owner; id = structure.region(id).parent)
          if (const u32 opener = structure.region(id).opener; body.insts[opener].op != Op::Loop)
            mark(Value::ofInst(opener));
    } else if (inst.op == Op::Load) {
      objectIsMarked.resize(std::max<size_t>(objectIsMarked.size(), inst.immediate + 1));
      if (!objectIsMarked[inst.immediate])
        structure.forEachStoredValue(inst.object(), mark);
      objectIsMarked[inst.immediate] = true;
    }
  }
}

} // namespace dxilc::opt
