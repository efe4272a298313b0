#pragma once

#include "run/exec/resource.h"

#include <vulkan/vulkan_core.h>

namespace dxilc::test::vulkan {

struct Descriptor {
  u32 set = 0;
  u32 binding = 0;
  /// Zero for an array without a size.
  u32 count = 1;
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_SAMPLER;
  VkImageViewType view = VK_IMAGE_VIEW_TYPE_2D;
  /// Of its first element. A counter has that of its buffer.
  exec::Slot slot;
  bool isCounter = false;
};

/// What a host must know to run a module that was compiled with `shiftedRegisters`.
struct Interface {
  explicit Interface(std::span<const u32> module);

  std::string entryPoint;
  std::vector<Descriptor> descriptors;
};

} // namespace dxilc::test::vulkan
