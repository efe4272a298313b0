#include "run/trace/variable.h"

#include <algorithm>

namespace dxilc::trace {

Storage::Storage(const Type& type, std::span<const exec::Field> fields, const Scattering& scattering) {
  u64 runLength = fields.size();
  for (const Scattering::Dimension& dimension : scattering.dimensions)
    runLength = dimension.count == 0 ? 0 : runLength / dimension.count;
  for (size_t i = 0; i < fields.size() && runLength != 0; ++i) {
    u64 start = scattering.start, run = i / runLength;
    for (size_t inner = scattering.dimensions.size(); inner-- > 0;) {
      const auto [stride, count] = scattering.dimensions[inner];
      start += run % count * stride;
      run /= count;
    }
    if (const std::optional<size_t> first = type.cellAt(start); first && *first + i % runLength < type.cells.size())
      links.push_back({fields[i], static_cast<u32>(*first + i % runLength)});
  }
}

void Variable::assign(u64 offset, std::span<const Cell> values) {
  if (const std::optional<size_t> first = type->cellAt(offset))
    std::copy_n(values.begin(), std::min(values.size(), cells.size() - *first), cells.begin() + *first);
  isTouched = true;
}

void Variable::erase(u64 offset, u64 size) {
  size_t i = std::ranges::lower_bound(type->cells, offset) - type->cells.begin();
  for (; i < cells.size() && type->cells[i] - offset < size; ++i)
    cells[i] = {};
  isTouched = true;
}

void Variable::declare(Storage& storage, u64 pointer) {
  storage.pointer = pointer;
  storage.seen = {};
  std::erase(storages, &storage);
  storages.push_back(&storage);
}

void Variable::reload(Storage& storage, std::span<const u8> bytes, std::span<const u8> undefined) {
  if (std::ranges::equal(bytes, storage.seen.bytes) && std::ranges::equal(undefined, storage.seen.undefined))
    return;
  for (const auto& [field, cell] : storage.links) {
    const u32 size = sizeOf(field.type);
    const bool isDefined = field.offset + size <= bytes.size() && exec::loadBits(&undefined[field.offset], size) == 0;
    cells[cell] =
        isDefined ? Cell{exec::loadBits(&bytes[field.offset], size), static_cast<u8>(widthOf(field.type))} : Cell{};
  }
  storage.seen.bytes.assign(bytes.begin(), bytes.end());
  storage.seen.undefined.assign(undefined.begin(), undefined.end());
  isTouched = true;
}

} // namespace dxilc::trace
