#include "run/exec/resource.h"

#include "base/format.h"

namespace dxilc::exec {

std::string Slot::name() const {
  switch (table) {
  case Table::ResourceHeap: return fmt::format("ResourceDescriptorHeap[{}]", index);
  case Table::SamplerHeap: return fmt::format("SamplerDescriptorHeap[{}]", index);
  case Table::Input: return fmt::format("input element {}", index);
  case Table::Output: return fmt::format("output element {}", index);
  case Table::Discards: return "the discarded pixels";
  default: return fmt::format("{}{}, space{}", "tubs"[static_cast<u8>(table)], index, space);
  }
}

Resource* FixedBindings::find(const Slot& slot, const ops::ResourceProperties&) {
  const auto found = resources_.find(slot);
  return found == resources_.end() ? nullptr : found->second;
}

} // namespace dxilc::exec
