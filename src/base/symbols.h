#pragma once

#include "base/arena.h"

#include <string_view>
#include <vector>

namespace dxilc {

/// An interned string. Symbols are dense, so a vector indexed by `indexOf` serves as a map.
enum class Symbol : u32 { Empty };

constexpr u32 indexOf(Symbol symbol) { return static_cast<u32>(symbol); }

/// Interned strings, numbered in the order in which they were first seen.
class SymbolTable {
public:
  SymbolTable();

  Symbol intern(std::string_view text);
  std::string_view text(Symbol symbol) const { return texts_[indexOf(symbol)]; }
  u32 size() const { return static_cast<u32>(texts_.size()); }
  /// Of all the texts together.
  size_t bytes() const { return bytes_; }

private:
  struct Slot {
    u32 hash;
    Symbol symbol;
  };

  void grow();

  Arena arena_;
  std::vector<std::string_view> texts_;
  std::vector<Slot> slots_;
  size_t bytes_ = 0;
};

} // namespace dxilc
