#pragma once

#include "base/integers.h"

#include <vector>

namespace dxilc::dxil {

/// A hash set of indices into an array that its owner keeps.
class InternTable {
public:
  /// Returns the index for which `matches` holds. If there is none, records and returns `next`.
  template <class Matches> u32 findOrAdd(u32 hash, u32 next, Matches matches) {
    if (count_ * 2 >= slots_.size())
      grow();
    const size_t mask = slots_.size() - 1;
    size_t at = hash & mask;
    for (; slots_[at].index != empty; at = (at + 1) & mask)
      if (slots_[at].hash == hash && matches(slots_[at].index))
        return slots_[at].index;
    slots_[at] = {hash, next};
    ++count_;
    return next;
  }

private:
  static constexpr u32 empty = ~0U;

  struct Slot {
    u32 hash = 0;
    u32 index = empty;
  };

  void grow();

  std::vector<Slot> slots_;
  size_t count_ = 0;
};

} // namespace dxilc::dxil
