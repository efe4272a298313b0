#include "opt/passes.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

/// Which values are computed from a NonUniform. What is read from a resource is not.
std::vector<bool> findNonUniformValues(const Body& body, const Structure& structure) {
  std::vector<bool> varies(body.size());
  std::vector<u32> varyingObjects;
  const auto objectVaries = [&](u32 object) {
    return std::count(varyingObjects.begin(), varyingObjects.end(), object) != 0;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (u32 index = 0; index < body.size(); ++index) {
      const Inst& inst = body.insts[index];
      if (varies[index] || ((isDxil(inst.op) || inst.op == Op::Read || isNative(inst.op)) && !isPure(inst.op)))
        continue;
      bool found = inst.op == Op::NonUniform || (inst.op == Op::Load && objectVaries(inst.immediate));
      const auto look = [&](Value value) { found |= value.isInst() && varies[value.index()]; };
      for (const Value operand : body.operandsOf(inst))
        look(operand);
      if (inst.op == Op::Result || inst.op == Op::Param)
        structure.forEachIncoming(index, look);
      if (!found)
        continue;
      varies[index] = changed = true;
      if (inst.op == Op::Store && !objectVaries(inst.immediate))
        varyingObjects.push_back(inst.immediate);
    }
  }
  return varies;
}

} // namespace

bool resolveNonUniform(Body& body, const Structure& structure) {
  if (std::none_of(body.insts.begin(), body.insts.end(), [](const Inst& inst) { return inst.op == Op::NonUniform; }))
    return false;
  const std::vector<bool> varies = findNonUniformValues(body, structure);
  for (Inst& inst : body.insts) {
    if (inst.op == Op::Handle)
      inst.nonUniform = body.operand(inst, 1).isInst() && varies[body.operand(inst, 1).index()];
    for (Value& operand : body.operandsOf(inst))
      if (operand.isInst() && body[operand].op == Op::NonUniform)
        operand = body.operand(body[operand], 0);
  }
  return true;
}

} // namespace dxilc::opt
