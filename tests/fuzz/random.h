#pragma once

#include "base/integers.h"

#include <iterator>
#include <random>

namespace dxilc::fuzz {

class Random {
public:
  explicit Random(u32 seed) : engine_(seed) { engine_.discard(2); }

  u32 below(size_t limit) { return static_cast<u32>(engine_() % limit); }
  bool oneIn(u32 count) { return below(count) == 0; }
  template <class Range> auto& pick(Range&& range) { return std::begin(range)[below(std::size(range))]; }

  /// A neighbour, a small number, or one at the edge of a power of two.
  u64 change(u64 value) {
    switch (below(6)) {
    case 0: return value + 1 + below(3);
    case 1: return value - 1 - below(3);
    case 2: return below(8);
    case 3: return below(oneIn(2) ? 40 : 320);
    case 4: return value ^ u64 { 1 } << below(oneIn(4) ? 34 : 12);
    default: return (u64{1} << (oneIn(2) ? 31 + below(2) : below(64))) - below(2);
    }
  }

private:
  std::minstd_rand engine_;
};

} // namespace dxilc::fuzz
