#include "dxil/module/intern_table.h"

#include <algorithm>
#include <utility>

namespace dxilc::dxil {

void InternTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::max<size_t>(64, slots_.size() * 4)));
  const size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.index == empty)
      continue;
    size_t at = slot.hash & mask;
    while (slots_[at].index != empty)
      at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

} // namespace dxilc::dxil
