#pragma once

#include "opt/structure.h"

namespace dxilc::opt {

/// For each instruction, how many 32-bit registers each lane needs for its result. A GPU keeps conditions, handles,
/// and the integers and loads that a whole wave shares elsewhere, so those need none. A tuple's are its Extracts'.
std::vector<u16> registersOfValues(const Body& body, const Structure& structure);

/// The instruction that computes a value. For an Extract, that is its tuple.
inline u32 producerOf(const Body& body, Value value) {
  return body[value].op == Op::Extract ? body.operand(body[value], 0).index() : value.index();
}

/// The most registers that are live at once, if a driver keeps the body's order.
u32 peakRegisters(const Body& body, const Structure& structure, std::span<const u16> registers);

// Two orders of a body's instructions. Each moves one only where that leaves no more registers live.

/// Computes values just before their uses.
std::vector<u32> orderLate(const Body& body, const Structure& structure, std::span<const u16> registers);
/// Uses values up as soon as they are there.
std::vector<u32> orderEarly(const Body& body, const Structure& structure, std::span<const u16> registers);

} // namespace dxilc::opt
