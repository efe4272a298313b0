#include "dxil/container/register_grid.h"

#include <algorithm>

namespace dxilc::container {
namespace {

using ops::Interpretation;

u8 rankOf(Interpretation meaning) {
  return meaning == Interpretation::Arbitrary ? 1 : meaning == Interpretation::Generated ? 3 : 2;
}

bool cannotBeIndexed(Interpretation meaning) {
  return meaning == Interpretation::SystemValue || meaning == Interpretation::Generated;
}

u8 storageWidthOf(ops::ComponentType type, bool native16Bit) {
  using enum ops::ComponentType;
  if (type == I16 || type == U16 || type == F16 || type == SNormF16 || type == UNormF16)
    return native16Bit ? 16 : 32;
  return type == Invalid || type == I64 || type == U64 || type == F64 || type == SNormF64 || type == UNormF64 ? 0 : 32;
}

} // namespace

Footprint footprintOf(const ops::SignatureElement& element, Interpretation meaning, bool native16Bit) {
  return {element.rows, element.columns, meaning, element.interpolation, storageWidthOf(element.type, native16Bit)};
}

u8 RegisterGrid::indexingOf(const Footprint& element, u32 rowInElement) const {
  return ignoreIndexing_ ? 0 : (rowInElement > 0 ? 1 : 0) | (rowInElement + 1 < element.rows ? 2 : 0);
}

Conflict RegisterGrid::sharingConflict(const Row& row, const Footprint& element, u8 indexing) {
  if ((row.indexing && cannotBeIndexed(element.meaning)) || (row.indexingIsFixed && (indexing & ~row.indexing)))
    return Conflict::Indexed;
  if (element.meaning == Interpretation::TessFactor && (row.indexing & ~indexing))
    return Conflict::IndexedTessFactor;
  if (row.interpolation != ops::Interpolation::Undefined && row.interpolation != element.interpolation)
    return Conflict::Interpolation;
  return row.width && row.width != element.width ? Conflict::DataWidth : Conflict::None;
}

Conflict RegisterGrid::columnConflict(const Row& row, const Footprint& element, u32 column) {
  const u8 rank = rankOf(element.meaning);
  Conflict conflict = Conflict::None;
  for (u32 other = 0; other < 4; ++other) {
    if (!row.ranks[other])
      continue;
    if (other >= column && other < column + element.columns)
      return Conflict::Overlap;
    if (other < column ? row.ranks[other] > rank : row.ranks[other] < rank)
      conflict = Conflict::ComponentOrder;
  }
  return conflict;
}

Conflict RegisterGrid::conflictAt(const Footprint& element, u32 row, u32 column) const {
  if (u64{row} + element.rows > rowCount || u64{column} + element.columns > 4)
    return Conflict::DoesNotFit;
  for (u32 i = 0; i < element.rows; ++i) {
    Conflict conflict = sharingConflict(rows_[row + i], element, indexingOf(element, i));
    if (conflict == Conflict::None)
      conflict = columnConflict(rows_[row + i], element, column);
    if (conflict != Conflict::None)
      return conflict;
  }
  return Conflict::None;
}

void RegisterGrid::place(const Footprint& element, u32 row, u32 column) {
  for (u32 i = 0; i < element.rows; ++i) {
    Row& target = rows_[row + i];
    std::fill_n(target.ranks.begin() + column, element.columns, rankOf(element.meaning));
    target.interpolation = element.interpolation;
    target.width = element.width;
    target.indexing |= indexingOf(element, i);
    target.indexingIsFixed |= cannotBeIndexed(element.meaning) || element.meaning == Interpretation::TessFactor;
  }
}

} // namespace dxilc::container
