#include "opt/passes.h"

namespace dxilc::opt {
namespace {

/// A gather may take offsets that vary.
bool needsConstantOffsets(Op op) { return (op >= Op::Sample && op <= Op::TextureLoad) || op == Op::SampleCmpLevel; }

} // namespace

void markLoopsFeedingOffsets(Body& body, const Structure& structure) {
  std::vector<u32> pending;
  std::vector<bool> seen(body.size());
  const auto follow = [&](Value value) {
    if (value.isInst() && !seen[value.index()]) {
      seen[value.index()] = true;
      pending.push_back(value.index());
    }
  };
  for (const Inst& inst : body.insts) {
    if (!needsConstantOffsets(inst.op))
      continue;
    const std::span<const ops::Parameter> parameters = ops::info(opcodeOf(inst.op)).parameters;
    for (u32 position = 0; position < parameters.size(); ++position)
      if (parameters[position].name.starts_with("offset"))
        follow(body.operand(inst, position));
  }

  while (!pending.empty()) {
    const u32 index = pending.back();
    pending.pop_back();
    for (const Value operand : body.operandsOf(body.insts[index]))
      follow(operand);
    if (body.insts[index].op == Op::Param || body.insts[index].op == Op::Result)
      structure.forEachIncoming(index, follow);
    if (body.insts[index].op != Op::Param)
      continue;
    if (Inst& loop = body.insts[structure.region(structure.ownerOf(index)).opener]; loop.hint() != Hint::Unroll)
      loop.immediate = static_cast<u32>(Hint::TryUnroll);
  }
}

} // namespace dxilc::opt
