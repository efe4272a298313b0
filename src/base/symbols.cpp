#include "base/symbols.h"

#include <cstring>

namespace dxilc {
namespace {

template <class Word> u64 loadWord(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// Up to eight bytes as one word, by loads that may overlap. Texts of one size differ if and only if their words do.
u64 loadShortText(const char* bytes, size_t size) {
  if (size >= 4)
    return loadWord<u32>(bytes) | loadWord<u32>(bytes + size - 4) << 32;
  return loadWord<u8>(bytes) | loadWord<u8>(bytes + size / 2) << 8 | loadWord<u8>(bytes + size - 1) << 16;
}

u32 hashText(std::string_view text) {
  const auto mix = [](u64 state, u64 word) {
    state = (state ^ word) * 0x9E3779B97F4A7C15;
    return state ^ state >> 32;
  };
  const size_t size = text.size();
  u64 state = size << 24;
  for (size_t at = 0; at + 8 < size; at += 8)
    state = mix(state, loadWord<u64>(text.data() + at));
  state = mix(state, size > 8 ? loadWord<u64>(text.data() + size - 8) : loadShortText(text.data(), size));
  return static_cast<u32>(mix(state, 0));
}

/// Most names are short, and for those a call to memcmp costs more than the comparison.
bool isSameText(std::string_view a, std::string_view b) {
  if (a.size() != b.size())
    return false;
  return a.size() <= 8 ? loadShortText(a.data(), a.size()) == loadShortText(b.data(), b.size()) : a == b;
}

} // namespace

SymbolTable::SymbolTable() : texts_(1), slots_(1024) {}

Symbol SymbolTable::intern(std::string_view text) {
  if (text.empty())
    return Symbol::Empty;
  const u32 hash = hashText(text);
  const size_t mask = slots_.size() - 1;
  size_t at = hash & mask;
  for (; slots_[at].symbol != Symbol::Empty; at = (at + 1) & mask)
    if (slots_[at].hash == hash && isSameText(texts_[indexOf(slots_[at].symbol)], text))
      return slots_[at].symbol;

  const Symbol symbol{size()};
  texts_.push_back(arena_.save(text));
  bytes_ += text.size();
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
