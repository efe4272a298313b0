#pragma once

#include "vulkan-device/device.h"
#include "vulkan-device/interface.h"

namespace dxilc::test::vulkan {

/// Puts the executor's resources on the device. A texture has only its first level.
class Views {
public:
  explicit Views(Submission& submission) : submission_(submission) {}

  void bind(VkDescriptorSet set, const Descriptor& descriptor, u32 element, exec::Resource& resource);
  /// Adds the commands that copy each texture to its bytes.
  void readBack();

private:
  struct Texture {
    VkImage image;
    VkBuffer bytes;
    VkBufferImageCopy whole;
  };

  VkImageView viewOfTexture(const Descriptor& descriptor, exec::Resource& resource);

  Submission& submission_;
  std::vector<Texture> textures_;
};

} // namespace dxilc::test::vulkan
