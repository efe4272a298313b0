// The handlers of the options for SPIR-V. Without -spirv they change nothing, since builds pass them for both targets.

#pragma once

#include "host/driver/option_table.h"

namespace dxilc::driver {

bool setTargetEnvironment(OptionDraft& o, std::string_view value);
bool setSpirvDebug(OptionDraft& o, std::string_view value);
bool setIdLimit(OptionDraft& o, std::string_view value);
bool setLocationOrder(OptionDraft& o, std::string_view value);
bool bindRegister(OptionDraft& o, std::string_view set);

template <char Letter> bool addShift(OptionDraft& o, std::string_view space) {
  ops::BindingShift& shift = o.vulkan.shifts.emplace_back(ops::BindingShift{Letter});
  return parseDecimal(o.earlierValues[0], shift.amount) &&
         (space == "all" || parseDecimal(space, shift.space.emplace()));
}

template <auto Member> bool bindSlot(OptionDraft& o, std::string_view set) {
  ops::DescriptorSlot& slot = (o.vulkan.*Member).emplace();
  return parseDecimal(o.earlierValues[0], slot.binding) && parseDecimal(set, slot.set);
}

template <ops::BufferLayout Layout> bool setLayout(OptionDraft& o, std::string_view /*value*/) {
  o.layoutChoices += std::exchange(o.vulkan.layout, Layout) != Layout;
  return true;
}

/// Comes after all options are read, if -spirv is among them. Throws OptionError.
void settleVulkan(OptionDraft& options);

} // namespace dxilc::driver
