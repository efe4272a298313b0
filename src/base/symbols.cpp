#include "base/symbols.h"

#include <functional>

namespace dxilc {

SymbolTable::SymbolTable() : texts_(1), slots_(1024) {}

Symbol SymbolTable::intern(std::string_view text) {
  if (text.empty())
    return Symbol::Empty;
  const auto hash = static_cast<u32>(std::hash<std::string_view>{}(text));
  const size_t mask = slots_.size() - 1;
  size_t at = hash & mask;
  for (; slots_[at].symbol != Symbol::Empty; at = (at + 1) & mask)
    if (slots_[at].hash == hash && texts_[indexOf(slots_[at].symbol)] == text)
      return slots_[at].symbol;

  const Symbol symbol{size()};
  texts_.push_back(arena_.save(text));
  slots_[at] = {hash, symbol};
  if (texts_.size() * 2 > slots_.size())
    grow();
  return symbol;
}

void SymbolTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 4));
  const size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.symbol == Symbol::Empty)
      continue;
    size_t at = slot.hash & mask;
    while (slots_[at].symbol != Symbol::Empty)
      at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

} // namespace dxilc
