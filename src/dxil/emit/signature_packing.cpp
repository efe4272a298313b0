#include "dxil/emit/signature_packing.h"

#include "dxil/container/register_grid.h"

#include <algorithm>
#include <optional>
#include <tuple>

namespace dxilc::emit {
namespace {

using container::Footprint;
using container::RegisterGrid;
using ops::Interpretation;

/// Clip and cull distances together may use only this many registers.
constexpr u32 clipCullRows = 2;

struct Cell {
  u32 row, column;
};

struct PackItem {
  ops::SignatureElement* element;
  Footprint footprint;

  void moveTo(Cell cell) const {
    element->startRow = static_cast<i32>(cell.row);
    element->startColumn = static_cast<i8>(cell.column);
  }
};

/// Where to look for a free place.
struct Window {
  u32 firstRow = 0;
  u32 endRow = RegisterGrid::rowCount;
  u32 firstColumn = 0;
};

std::optional<Cell> firstFit(const RegisterGrid& grid, const Footprint& footprint, Window window) {
  for (u32 row = window.firstRow; u64{row} + footprint.rows <= window.endRow; ++row) {
    for (u32 column = window.firstColumn; column + footprint.columns <= 4; ++column) {
      if (grid.conflictAt(footprint, row, column) == container::Conflict::None)
        return Cell{row, column};
    }
  }
  return std::nullopt;
}

std::optional<Cell> takeFirstFit(RegisterGrid& grid, const Footprint& footprint, Window window = {}) {
  const std::optional<Cell> cell = firstFit(grid, footprint, window);
  if (cell)
    grid.place(footprint, cell->row, cell->column);
  return cell;
}

bool isIndexedTessFactor(const Footprint& footprint) {
  return footprint.meaning == Interpretation::TessFactor && footprint.rows > 1;
}

/// An array of tessellation factors keeps to the last column, which leaves the most room for others.
void packFirstFit(RegisterGrid& grid, const PackItem& item, Window window = {}) {
  window.firstColumn = isIndexedTessFactor(item.footprint) ? 3 : 0;
  if (const std::optional<Cell> cell = takeFirstFit(grid, item.footprint, window))
    item.moveTo(*cell);
}

/// Packs clip and cull distances among themselves, into whole registers that it reserves as they are needed.
class ClipCullReservation {
public:
  void pack(RegisterGrid& grid, const PackItem& item) {
    const std::optional<Cell> cell = firstFit(own_, item.footprint, {0, clipCullRows});
    if (!cell || !reserve(grid, item.footprint, cell->row + item.footprint.rows))
      return;
    if (item.footprint.rows > 1 && reserved_[0] + 1 != reserved_[1])
      return;
    own_.place(item.footprint, cell->row, cell->column);
    item.moveTo({reserved_[cell->row], cell->column});
  }

private:
  bool reserve(RegisterGrid& grid, Footprint whole, u32 needed) {
    if (needed <= count_)
      return true;
    const Window window = whole.rows > 1 && count_ ? Window{reserved_[0] + 1} : Window{};
    whole.rows = needed - count_;
    whole.columns = 4;
    std::optional<Cell> cell = takeFirstFit(grid, whole, window);
    while (cell && count_ < needed)
      reserved_[count_++] = cell->row++;
    return cell.has_value();
  }

  RegisterGrid own_;
  std::array<u32, clipCullRows> reserved_{};
  u32 count_ = 0;
};

void packPrefixStable(std::span<const PackItem> items) {
  RegisterGrid grid;
  ClipCullReservation clipCull;
  for (const PackItem& item : items) {
    if (item.footprint.meaning == Interpretation::ClipCull)
      clipCull.pack(grid, item);
    else
      packFirstFit(grid, item);
  }
}

/// Makes at most two runs of distances, and finds a place for each run as a whole.
void packClipCullRuns(RegisterGrid& grid, std::span<const PackItem> items) {
  RegisterGrid own;
  std::array<std::vector<PackItem>, clipCullRows> runs;
  for (const PackItem& item : items) {
    if (const std::optional<Cell> cell = takeFirstFit(own, item.footprint, {0, clipCullRows}))
      runs[cell->row].push_back(item);
  }
  for (const std::vector<PackItem>& run : runs) {
    if (run.empty())
      continue;
    Footprint whole = run.front().footprint;
    whole.columns = 0;
    for (const PackItem& item : run)
      whole.columns += item.footprint.columns;
    std::optional<Cell> cell = takeFirstFit(grid, whole);
    for (size_t i = 0; cell && i < run.size(); cell->column += run[i++].footprint.columns)
      run[i].moveTo(*cell);
  }
}

/// An array of distances spans both registers, so they must be adjacent.
void packClipCullArrays(RegisterGrid& grid, std::span<const PackItem> items) {
  for (Window pair{0, clipCullRows}; pair.endRow <= RegisterGrid::rowCount; ++pair.firstRow, ++pair.endRow) {
    RegisterGrid trial = grid;
    if (!std::ranges::all_of(
            items, [&](const PackItem& item) { return takeFirstFit(trial, item.footprint, pair).has_value(); }))
      continue;
    for (const PackItem& item : items)
      packFirstFit(grid, item, pair);
    return;
  }
}

enum class PackPhase : u8 { WholeRegisters, TessFactorArrays, Arbitrary, SystemValues, ClipCull, Generated };

PackPhase phaseOf(const PackItem& item) {
  const Footprint& footprint = item.footprint;
  switch (footprint.meaning) {
  case Interpretation::ClipCull: return PackPhase::ClipCull;
  case Interpretation::Generated: return PackPhase::Generated;
  case Interpretation::TessFactor:
    return isIndexedTessFactor(footprint) ? PackPhase::TessFactorArrays : PackPhase::SystemValues;
  default:
    if (footprint.columns == 4)
      return PackPhase::WholeRegisters;
    return footprint.meaning == Interpretation::Arbitrary ? PackPhase::Arbitrary : PackPhase::SystemValues;
  }
}

void packOptimized(std::span<PackItem> items) {
  std::ranges::stable_sort(items, {}, [](const PackItem& item) {
    return std::tuple(phaseOf(item), item.footprint.interpolation, ~item.footprint.rows, ~item.footprint.columns);
  });
  const std::span<PackItem> distances(std::ranges::lower_bound(items, PackPhase::ClipCull, {}, phaseOf),
                                      std::ranges::upper_bound(items, PackPhase::ClipCull, {}, phaseOf));
  RegisterGrid grid;
  const auto packOne = [&](const PackItem& item) { packFirstFit(grid, item); };
  std::for_each(items.data(), distances.data(), packOne);
  if (std::ranges::any_of(distances, [](const PackItem& item) { return item.footprint.rows > 1; }))
    packClipCullArrays(grid, distances);
  else
    packClipCullRuns(grid, distances);
  std::for_each(distances.data() + distances.size(), items.data() + items.size(), packOne);
}

void packStream(std::span<PackItem> items, ops::SignaturePoint point, Packing packing) {
  if (point == ops::SignaturePoint::VertexIn) {
    u32 row = 0;
    for (const PackItem& item : items) {
      if (u64{row} + item.footprint.rows > RegisterGrid::rowCount)
        return;
      item.moveTo({row, 0});
      row += item.footprint.rows;
    }
  } else if (point == ops::SignaturePoint::PixelOut) {
    for (const PackItem& item : items) {
      if (const u32 row = item.element->semanticIndices.front();
          u64{row} + item.footprint.rows <= RegisterGrid::rowCount)
        item.moveTo({row, 0});
    }
  } else if (packing == Packing::Optimized) {
    packOptimized(items);
  } else {
    packPrefixStable(items);
  }
}

} // namespace

const ops::SignatureElement* packSignature(std::span<ops::SignatureElement> elements, Stage stage,
                                           ops::SignatureKind kind, const Target& target, Packing packing) {
  std::array<std::vector<PackItem>, 4> streams;
  for (ops::SignatureElement& element : elements) {
    const Interpretation meaning =
        ops::interpret(element.kind, ops::signaturePointOf(stage, kind, element.kind), target.shaderModel);
    if (ops::isPacked(meaning))
      streams[element.stream].push_back({&element, container::footprintOf(element, meaning, target.native16Bit)});
  }
  for (std::vector<PackItem>& items : streams) {
    if (!items.empty())
      packStream(items, ops::signaturePointOf(stage, kind), packing);
    for (const PackItem& item : items) {
      if (!item.element->isAllocated())
        return item.element;
    }
  }
  return nullptr;
}

} // namespace dxilc::emit
