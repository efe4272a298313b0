#pragma once

#include "base/integers.h"

#include <algorithm>
#include <random>
#include <vector>

namespace dxilc::generator {

/// The same on every machine. No two calls that draw numbers may be arguments of one call or operands of one operator,
/// since their order would depend on the C++ compiler.
class Random {
public:
  explicit Random(u64 seed) : engine_(seed) {}

  u64 anyBits() { return engine_(); }
  u32 below(size_t limit) { return static_cast<u32>(engine_() % limit); }
  bool oneIn(u32 count) { return below(count) == 0; }
  template <class Range> const auto& anyOf(const Range& range) { return std::data(range)[below(std::size(range))]; }
  /// Favours the last few.
  template <class T> const T& recentOf(const std::vector<T>& items) {
    const u32 first = below(items.size());
    return items[std::max(first, below(items.size()))];
  }

private:
  std::mt19937_64 engine_;
};

} // namespace dxilc::generator
