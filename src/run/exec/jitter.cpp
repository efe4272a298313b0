#include "run/exec/handlers.h"
#include "run/exec/lane_mapping.h"

#include <cmath>

namespace dxilc::exec {
namespace {

/// Moves a value by up to three units in the last place. One with few significant bits was likely exact, and stays,
/// unless it is a quotient, for which a compiler may multiply by the reciprocal.
u64 jittered(u64 bits, Scalar type, u64 random, bool isQuotient) {
  const double value = toReal(bits, type);
  const u64 sign = u64{1} << (widthOf(type) - 1);
  if (!std::isfinite(value)) // Fast math lets a compiler assume that there is no such result.
    return random % 2 == 0 ? bits : fromReal(static_cast<double>(random >> 8 & 0xFF) / 64 - 2, type);
  if (value == 0)
    return random % 8 == 0 ? bits ^ sign : bits;
  if (type == Scalar::F32 && std::abs(value) < 0x1p-126 && random % 4 == 0) // Another order may underflow.
    return bits & sign;
  const bool looksExact = !isQuotient && (bits & lowBits(type == Scalar::F16 ? 6 : 12)) == 0;
  return looksExact || (bits & ~sign) < 4 ? bits : bits + random % 7 - 3;
}

} // namespace

void jitter(Wave& wave, const Step& step) {
  const u64 seed = mixBits(wave.device.options.jitterSeed, step.origin);
  const Origin& origin = wave.device.program.origins[step.origin];
  const bool isQuotient = origin.function->instructions[origin.instruction].opcode == dxil::Opcode::FDiv;
  mapLanes(wave, step, std::make_index_sequence<1>(),
           [&](u64 bits) { return jittered(bits, step.type, mixBits(seed, bits), isQuotient); });
}

} // namespace dxilc::exec
