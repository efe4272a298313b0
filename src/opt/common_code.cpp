#include "opt/common_code.h"

#include <algorithm>
#include <array>

namespace dxilc::opt {
namespace {

/// What is hoisted stays live until its uses, so only this much of an arm is searched.
constexpr u32 armWindow = 64;

/// The end of the straight code at `start` that has no effect on memory or on other lanes.
u32 endOfQuietCode(const Body& body, u32 start) {
  u32 end = start;
  while (end < start + armWindow && !ordersMemory(body.insts[end].op))
    ++end;
  return end;
}

/// An index that is the same for all the lanes of each arm may still differ between the arms.
bool mayRunForBothArms(const Body& body, const Inst& inst) {
  return (effectsOf(inst.op) & ops::Derivative) == 0 && inst.op != Op::IndexNodeHandle &&
         (inst.op != Op::Handle || (body.operand(inst, 0).isConstant() && body.operand(inst, 1).isConstant()));
}

/// `threadJumps` needs nothing but the test between a region and the If that its Result decides.
bool mayBeThreaded(const Body& body, u32 opener) {
  const Value condition = body.operand(body.insts[opener], 0);
  const auto isResult = [&](Value value) { return value.isInst() && body[value].op == Op::Result; };
  return isResult(condition) || (body[condition].op == Op::Compare && isResult(body.operand(body[condition], 0)));
}

} // namespace

SmallVector<u32> findCommonCode(const Body& body, const Structure& structure, u32 branch) {
  const u32 first = structure.region(branch).opener + 1, second = structure.region(branch).firstMarker + 1;
  if (mayBeThreaded(body, structure.region(branch).opener))
    return {};
  const u32 secondEnd = endOfQuietCode(body, second);
  const u32 firstEnd = secondEnd == second ? first : endOfQuietCode(body, first);
  // For each instruction of the second arm, its twin in the first.
  std::array<Value, armWindow> twins;
  const auto inFirstArm = [&](Value value) {
    return value.isInst() && value.index() >= second ? twins[value.index() - second] : value;
  };
  SmallVector<u32> common;
  for (u32 at = second; at < secondEnd; ++at) {
    const Inst& inst = body.insts[at];
    const Values operands = body.operandsOf(inst);
    const auto isTwin = [&](const Inst& other) {
      return other.op == inst.op && other.type == inst.type && other.immediate == inst.immediate &&
             std::ranges::equal(operands, body.operandsOf(other), {}, inFirstArm);
    };
    if (!std::ranges::all_of(operands, [&](Value operand) { return static_cast<bool>(inFirstArm(operand)); }) ||
        !mayRunForBothArms(body, inst))
      continue;
    if (const Inst* twin = std::find_if(&body.insts[first], &body.insts[firstEnd], isTwin);
        twin != &body.insts[firstEnd]) {
      common.push_back(static_cast<u32>(twin - body.insts.data()));
      twins[at - second] = Value::ofInst(common.back());
    }
  }
  std::sort(common.begin(), common.end());
  return common;
}

} // namespace dxilc::opt
