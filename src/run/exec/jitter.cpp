#include "run/exec/handlers.h"
#include "run/exec/lane_mapping.h"

#include <cmath>

namespace dxilc::exec {
namespace {

/// Moves a value by up to three units in the last place. One with few significant bits was likely exact, and stays.
u64 jittered(u64 bits, Scalar type, u64 random) {
  const double value = toReal(bits, type);
  const u64 sign = u64{1} << (widthOf(type) - 1);
  if (!std::isfinite(value)) // Fast math lets a compiler assume that there is no such result.
    return random % 2 == 0 ? bits : fromReal(static_cast<double>(random >> 8 & 0xFF) / 64 - 2, type);
  if (value == 0)
    return random % 8 == 0 ? bits ^ sign : bits;
  const bool looksExact = (bits & lowBits(type == Scalar::F16 ? 6 : 12)) == 0;
  return looksExact || (bits & ~sign) < 4 ? bits : bits + random % 7 - 3;
}

} // namespace

void jitter(Wave& wave, const Step& step) {
  const u64 seed = mixBits(wave.device.options.jitterSeed, step.origin);
  mapLanes(wave, step, std::make_index_sequence<1>(),
           [&](u64 bits) { return jittered(bits, step.type, mixBits(seed, bits)); });
}

} // namespace dxilc::exec
