#include "opt/passes.h"
#include "opt/pressure.h"
#include "opt/splicer.h"

namespace dxilc::opt {
namespace {

/// With so few, a GPU runs all the waves that it can, and the source's order hides more latency.
constexpr u32 harmlessRegisters = 16;
/// A smaller gain is within the error of the estimate.
constexpr u32 leastGain = 3;

/// Returns the body as it was.
Body reorder(Module& module, Body& body, Structure& structure, const std::vector<u32>& order) {
  Splicer splicer(module, body);
  for (const u32 index : order)
    splicer.copy(index);
  structure.analyse(module, body);
  return std::move(splicer).takeSource();
}

std::vector<u16> inOrder(const std::vector<u32>& order, const std::vector<u16>& registers) {
  std::vector<u16> moved(order.size());
  for (size_t at = 0; at < order.size(); ++at)
    moved[at] = registers[order[at]];
  return moved;
}

} // namespace

bool scheduleForRegisters(Module& module, Body& body, Structure& structure) {
  std::vector<u16> registers = registersOfValues(body, structure);
  const u32 peak = peakRegisters(body, structure, registers);
  if (peak <= harmlessRegisters)
    return false;
  const std::vector<u32> late = orderLate(body, structure, registers);
  Body original = reorder(module, body, structure, late);
  registers = inOrder(late, registers);
  const std::vector<u32> early = orderEarly(body, structure, registers);
  reorder(module, body, structure, early);
  if (peakRegisters(body, structure, inOrder(early, registers)) + leastGain <= peak)
    return true;
  body = std::move(original);
  return false;
}

} // namespace dxilc::opt
