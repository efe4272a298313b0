#include "opt/pressure.h"

#include <algorithm>
#include <numeric>

namespace dxilc::opt {
namespace {

/// Whether the result is the same for a whole wave if the operands are, and a GPU then computes it only once.
bool runsOncePerWave(const Inst& inst) {
  switch (inst.op) {
  case Op::GroupId:
  case Op::Handle:
  case Op::CBufferLoadLegacy:
  case Op::BufferLoad:
  case Op::RawBufferLoad:
  case Op::Read:
  case Op::GetDimensions:
  case Op::Extract:
  case Op::Bitcast:
  case Op::Select:
  case Op::ZExt:
  case Op::IMax:
  case Op::IMin:
  case Op::UMax:
  case Op::UMin: return true;
  case Op::Compare: return comparesIntegers(inst.predicate());
  default: return isBinary(inst.op) && inst.type.isInteger();
  }
}

bool givesOneValuePerWave(Op op) {
  return op == Op::WaveReadLaneFirst || op == Op::WaveActiveOp || op == Op::WaveActiveBit ||
         op == Op::WaveActiveBallot || op == Op::WaveAllBitCount || op == Op::WaveGetLaneCount;
}

} // namespace

std::vector<u16> registersOfValues(const Body& body, const Structure& structure) {
  std::vector<u16> registers(body.size());
  std::vector<u8> isPerLane(body.size());
  const auto isShared = [&](Value value) { return !value.isInst() || isPerLane[value.index()] == 0; };
  const auto isSharedCounter = [&](u32 param) {
    bool counts = true;
    structure.forEachIncoming(param, [&](Value value) {
      if (!value.isInst() || value.index() < param)
        counts &= isShared(value);
      else
        counts &= isBinary(body[value].op) && body[value].type.isInteger() &&
                  body.operand(body[value], 0) == Value::ofInst(param) && body.operand(body[value], 1).isConstant();
    });
    return counts;
  };
  for (u32 at = 0; at < body.size(); ++at) {
    const Inst& inst = body.insts[at];
    if (inst.op == Op::Param ? isSharedCounter(at)
                             : givesOneValuePerWave(inst.op) ||
                                   (runsOncePerWave(inst) && std::ranges::all_of(body.operandsOf(inst), isShared)))
      continue;
    isPerLane[at] = 1;
    if (inst.type.width() > 1)
      registers[at] = static_cast<u16>(std::max(inst.type.lanes(), 1U) * (inst.type.width() == 64 ? 2 : 1));
  }
  return registers;
}

u32 peakRegisters(const Body& body, const Structure& structure, std::span<const u16> registers) {
  std::vector<u32> change(body.size());
  for (u32 at = 0; at < body.size(); ++at) {
    u32 until = structure.lastUse(at);
    if (registers[at] == 0 || until == 0)
      continue;
    // What a loop reads from outside is live to its end.
    for (u32 loop = structure.loopAround(until); loop != 0 && structure.region(loop).opener > at;
         loop = structure.loopAround(structure.region(loop).opener))
      until = structure.region(loop).end;
    change[producerOf(body, Value::ofInst(at))] += registers[at];
    change[until] -= registers[at];
  }
  std::partial_sum(change.begin(), change.end(), change.begin());
  return std::ranges::max(change);
}

} // namespace dxilc::opt
