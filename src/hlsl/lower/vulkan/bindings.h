// Descriptor sets and binding numbers, by DXC's rules.

#pragma once

#include "base/diagnostics.h"
#include "hlsl/sema/tree.h"
#include "ops/vulkan.h"

namespace dxilc::lower::vulkan {

/// Something that an application binds. It has its numbers whether the shader uses it or not.
struct Binding {
  enum Kind : u8 { Plain, Globals, Counter, ResourceHeap, SamplerHeap, CounterHeap };

  std::string_view name;
  SourceLoc loc;
  Kind kind = Plain;
  /// Of the register that it would have in Direct3D, or zero.
  char letter = 0;
  /// For a counter, these two are its buffer's.
  sema::Register written;
  sema::Attributes attributes;
  /// How many numbers it takes.
  u32 count = 1;
  ops::DescriptorSlot slot;
};

/// Those that name no number get theirs in the order of the list.
void assignSlots(std::span<Binding> bindings, const ops::VulkanOptions& options, Diagnostics& diagnostics);

} // namespace dxilc::lower::vulkan
