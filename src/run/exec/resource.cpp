#include "run/exec/resource.h"

#include "base/format.h"

namespace dxilc::exec {

std::string Slot::name() const {
  switch (table) {
  case Table::ResourceHeap: return fmt::format("ResourceDescriptorHeap[{}]", index);
  case Table::SamplerHeap: return fmt::format("SamplerDescriptorHeap[{}]", index);
  case Table::Input: return "an input";
  case Table::Output: return "an output";
  case Table::Discards: return "the discarded pixels";
  default: return fmt::format("{}{}, space{}", "tubs"[static_cast<u8>(table)], index, space);
  }
}

std::string describePlace(const Resource& resource, const ops::ResourceProperties& use, u64 offset,
                          std::string_view name) {
  if (use.kind == ops::ResourceKind::StructuredBuffer && use.detail != 0)
    return fmt::format("byte {} of record {} of {}", offset % use.detail, offset / use.detail, name);
  if (!ops::isTyped(use.kind))
    return fmt::format("byte {} of {}", offset, name);
  u64 texel = offset / resource.format.size();
  if (!ops::isTexture(use.kind))
    return fmt::format("element {} of {}", texel, name);

  texel /= resource.extent.samples;
  const u32 count = ops::axisCount(use.kind) + (ops::isArrayed(use.kind) ? 1 : 0);
  std::string coordinates;
  for (u32 axis = 0; axis + 1 < count; ++axis) {
    const u32 size = resource.extent.sizeAt(0)[axis];
    appendFormat(coordinates, "{}, ", texel % size);
    texel /= size;
  }
  return fmt::format("texel ({}{}) of {}", coordinates, texel, name);
}

Resource* FixedBindings::find(const Slot& slot, const ops::ResourceProperties&) {
  const auto found = resources_.find(slot);
  return found == resources_.end() ? nullptr : found->second;
}

} // namespace dxilc::exec
