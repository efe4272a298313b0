#include "hlsl/lower/vulkan/bindings.h"

#include "base/hash_map.h"

#include <boost/unordered/unordered_flat_set.hpp>

namespace dxilc::lower::vulkan {

namespace {

using ops::DescriptorSlot;
using sema::AttributeKind;

class SlotAssigner {
public:
  SlotAssigner(const ops::VulkanOptions& options, Diagnostics& diagnostics)
      : options_(options), diagnostics_(diagnostics) {}

  void run(std::span<Binding> bindings) {
    for (const std::optional<DescriptorSlot>& heap :
         {options_.resourceHeap, options_.samplerHeap, options_.counterHeap})
      if (heap)
        take(*heap, 1);
    std::vector<Binding*> open;
    for (Binding& binding : bindings) {
      if (const std::optional<DescriptorSlot> slot =
              options_.registers.empty() ? givenSlot(binding) : mappedSlot(binding))
        binding.slot = take(*slot, binding.count);
      else
        open.push_back(&binding);
    }
    std::ranges::stable_sort(open, {},
                             [](const Binding* binding) { return std::max(binding->kind, Binding::Counter); });
    for (Binding* binding : open)
      binding->slot = openSlot(*binding);
  }

private:
  u32 setOf(const Binding& binding) const {
    if (const sema::Attribute* given = sema::find(binding.attributes, AttributeKind::VkBinding))
      return given->arguments.size() > 1 ? static_cast<u32>(given->arguments[1].integer) : options_.defaultSet;
    return binding.written.space.value_or(options_.defaultSet);
  }

  /// The last that fits counts.
  u32 shiftOf(char letter, u32 set) const {
    u32 amount = 0;
    for (const ops::BindingShift& shift : options_.shifts)
      if (shift.letter == letter && shift.space.value_or(set) == set)
        amount = shift.amount;
    return amount;
  }

  std::optional<DescriptorSlot> givenSlot(const Binding& binding) const {
    if (binding.kind >= Binding::ResourceHeap)
      return std::array{options_.resourceHeap, options_.samplerHeap,
                        options_.counterHeap}[binding.kind - Binding::ResourceHeap];
    const bool isCounter = binding.kind == Binding::Counter;
    const u32 set = setOf(binding);
    if (const auto number =
            sema::numberOf(binding.attributes, isCounter ? AttributeKind::VkCounterBinding : AttributeKind::VkBinding))
      return DescriptorSlot{*number, set};
    if (isCounter || binding.written.letter == 0)
      return std::nullopt;
    const bool isCombined = sema::find(binding.attributes, AttributeKind::VkCombinedImageSampler);
    return DescriptorSlot{binding.written.number + shiftOf(isCombined ? 't' : binding.written.letter, set), set};
  }

  /// With -fvk-bind-register, the options say where everything is.
  std::optional<DescriptorSlot> mappedSlot(const Binding& binding) const {
    const sema::Register& written = binding.written;
    std::optional<DescriptorSlot> slot = binding.kind == Binding::Globals ? options_.globals
                                         : binding.kind == Binding::Plain ? std::nullopt
                                                                          : givenSlot(binding);
    for (const ops::BoundRegister& bound : options_.registers)
      if (binding.kind == Binding::Plain && bound.letter == written.letter && bound.number == written.number &&
          bound.space == written.space.value_or(options_.defaultSet))
        slot = bound.slot;
    constexpr std::string_view remedies[] = {"a register that the option names", "-fvk-bind-globals",
                                             "[[vk::counter_binding]]",          "-fvk-bind-resource-heap",
                                             "-fvk-bind-sampler-heap",           "-fvk-bind-counter-heap"};
    if (!slot)
      diagnostics_.error(binding.loc, "with -fvk-bind-register, '{}' needs {}", binding.name, remedies[binding.kind]);
    return slot;
  }

  DescriptorSlot openSlot(const Binding& binding) {
    const bool isPlaced = binding.kind == Binding::Globals && options_.globals;
    const u32 set = isPlaced ? options_.globals->set : binding.kind >= Binding::ResourceHeap ? 0 : setOf(binding);
    const u32 lowest = options_.shiftsImplicitBindings ? shiftOf(binding.letter, set) : 0;
    if (isPlaced)
      return {options_.globals->binding + lowest, set};
    u32& firstFree = firstFree_.try_emplace({set, lowest}, lowest).first->second;
    while (taken_.contains({set, firstFree}))
      ++firstFree;
    u32 first = firstFree;
    for (u32 next = first; next - first < binding.count; ++next)
      if (taken_.contains({set, next}))
        first = next + 1;
    return take({first, set}, binding.count);
  }

  DescriptorSlot take(DescriptorSlot slot, u32 count) {
    for (u32 i = 0; i < count; ++i)
      taken_.insert({slot.set, slot.binding + i});
    return slot;
  }

  const ops::VulkanOptions& options_;
  Diagnostics& diagnostics_;
  /// Both are by set and binding.
  boost::unordered_flat_set<std::pair<u32, u32>> taken_;
  HashMap<std::pair<u32, u32>, u32> firstFree_;
};

} // namespace

void assignSlots(std::span<Binding> bindings, const ops::VulkanOptions& options, Diagnostics& diagnostics) {
  SlotAssigner(options, diagnostics).run(bindings);
}

} // namespace dxilc::lower::vulkan
