#pragma once

#include "ops/semantics.h"

#include <array>

namespace dxilc::container {

/// What decides where a signature element may go.
struct Footprint {
  u32 rows = 1;
  u32 columns = 1;
  ops::Interpretation meaning = ops::Interpretation::Arbitrary;
  ops::Interpolation interpolation = ops::Interpolation::Undefined;
  /// 16 or 32 bits. Zero for a type that no signature may hold.
  u8 width = 32;
};

Footprint footprintOf(const ops::SignatureElement& element, ops::Interpretation meaning, bool native16Bit);

enum class Conflict : u8 {
  None,
  Indexed,
  IndexedTessFactor,
  Interpolation,
  DataWidth,
  Overlap,
  ComponentOrder,
  DoesNotFit
};

/// The four-component registers of one signature, or of one stream of it, and the rules for sharing them.
class RegisterGrid {
public:
  static constexpr u32 rowCount = 32;

  /// Each row of an input assembler's signature stands alone, even in an array.
  explicit RegisterGrid(bool ignoreIndexing = false) : ignoreIndexing_(ignoreIndexing) {}

  Conflict conflictAt(const Footprint& element, u32 row, u32 column) const;
  /// There must be no conflict.
  void place(const Footprint& element, u32 row, u32 column);

private:
  struct Row {
    /// For each column: zero if it is free, or else the rank of its element. Ranks never fall from left to right.
    std::array<u8, 4> ranks{};
    ops::Interpolation interpolation = ops::Interpolation::Undefined;
    u8 width = 0;
    /// Whether arrays go on above and below it.
    u8 indexing = 0;
    bool indexingIsFixed = false;
  };

  u8 indexingOf(const Footprint& element, u32 rowInElement) const;
  static Conflict sharingConflict(const Row& row, const Footprint& element, u8 indexing);
  static Conflict columnConflict(const Row& row, const Footprint& element, u32 column);

  std::array<Row, rowCount> rows_{};
  bool ignoreIndexing_;
};

} // namespace dxilc::container
