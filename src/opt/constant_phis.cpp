#include "opt/passes.h"

#include <algorithm>

namespace dxilc::opt {

// Optimistic, as in Wegman and Zadeck's constant propagation: each is taken as undefined until shown otherwise.
bool foldConstantPhis(const Module& module, Body& body, const Structure& structure) {
  std::vector<u32> phis;
  for (u32 index = 0; index < body.size(); ++index)
    if (body.insts[index].op == Op::Param || body.insts[index].op == Op::Result)
      phis.push_back(index);
  if (phis.empty())
    return false;

  // No value while nothing has arrived, then the constant, then the instruction itself.
  std::vector<Value> known(body.size());
  const auto knownAs = [&](Value value) {
    const bool isPhi = value.isInst() && (body[value].op == Op::Param || body[value].op == Op::Result);
    return isPhi ? known[value.index()] : module.constants.isUndef(value) ? Value() : value;
  };
  constexpr u32 mostRounds = 8;
  bool changed = true;
  for (u32 round = 0; changed; ++round) {
    if (round == mostRounds)
      return false;
    changed = false;
    for (const u32 phi : phis) {
      Value& state = known[phi];
      const Value before = state;
      if (!state.isInst())
        structure.forEachIncoming(phi, [&](Value incoming) {
          if (const Value value = knownAs(incoming))
            state = value.isConstant() && (!state || state == value) ? value : Value::ofInst(phi);
        });
      changed |= state != before;
    }
  }

  if (std::ranges::none_of(phis, [&](u32 phi) { return known[phi].isConstant(); }))
    return false;
  const auto fold = [&](Value& value) {
    if (value.isInst() && known[value.index()].isConstant())
      value = known[value.index()];
  };
  std::ranges::for_each(body.operands, fold);
  std::ranges::for_each(body.notes, fold, &DebugNote::value);
  return true;
}

} // namespace dxilc::opt
