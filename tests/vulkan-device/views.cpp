#include "vulkan-device/views.h"

namespace dxilc::test::vulkan {
namespace {

/// For each size of a channel, Vulkan lists the formats by their channels, and then in the order of exec::Encoding.
VkFormat formatOf(const exec::TexelFormat& format) {
  const u32 first = format.channelSize == 2   ? VK_FORMAT_R16_UINT
                    : format.channelSize == 4 ? VK_FORMAT_R32_UINT
                                              : VK_FORMAT_R64_UINT;
  const u32 encodings = format.channelSize == 2 ? VK_FORMAT_R16G16_UINT - VK_FORMAT_R16_UINT : 3;
  return static_cast<VkFormat>(first + (format.channels - 1) * encodings + static_cast<u32>(format.encoding));
}

VkSamplerCreateInfo infoOf(const exec::Sampler& sampler) {
  const auto address = [&](u32 axis) { return static_cast<VkSamplerAddressMode>(sampler.address[axis]); };
  return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
          .magFilter = sampler.linearMag ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
          .minFilter = sampler.linearMin ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
          .addressModeU = address(0),
          .addressModeV = address(1),
          .addressModeW = address(2),
          .compareEnable = sampler.comparison != exec::Sampler::Comparison::Never,
          .compareOp = static_cast<VkCompareOp>(sampler.comparison)};
}

} // namespace

void Views::bind(VkDescriptorSet set, const Descriptor& descriptor, u32 element, exec::Resource& resource) {
  const std::span<u8> bytes =
      descriptor.isCounter ? std::span(reinterpret_cast<u8*>(&resource.counter), sizeof(u32)) : resource.bytes;
  VkDescriptorImageInfo image{.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  VkDescriptorBufferInfo buffer{.range = VK_WHOLE_SIZE};
  VkBufferView texels = nullptr;
  switch (descriptor.type) {
  case VK_DESCRIPTOR_TYPE_SAMPLER:
    image.sampler = submission_.create(vkCreateSampler, vkDestroySampler, infoOf(resource.sampler));
    break;
  case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
  case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE: image.imageView = viewOfTexture(descriptor, resource); break;
  case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
  case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
    texels = submission_.create(vkCreateBufferView, vkDestroyBufferView,
                                {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                 .buffer = submission_.mirror(bytes),
                                 .format = formatOf(resource.format),
                                 .range = VK_WHOLE_SIZE});
    break;
  default: buffer.buffer = submission_.mirror(bytes);
  }
  const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   nullptr,
                                   set,
                                   descriptor.binding,
                                   element,
                                   1,
                                   descriptor.type,
                                   &image,
                                   &buffer,
                                   &texels};
  vkUpdateDescriptorSets(device(), 1, &write, 0, nullptr);
}

VkImageView Views::viewOfTexture(const Descriptor& descriptor, exec::Resource& resource) {
  const exec::Extent& extent = resource.extent;
  const bool isRow = descriptor.view == VK_IMAGE_VIEW_TYPE_1D || descriptor.view == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = isRow                                      ? VK_IMAGE_TYPE_1D
                                            : descriptor.view == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D
                                                                                       : VK_IMAGE_TYPE_2D,
                               .format = formatOf(resource.format),
                               .extent = {extent.width, extent.height, extent.depth},
                               .mipLevels = 1,
                               .arrayLayers = extent.layers,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT};
  const Texture texture{
      submission_.create(vkCreateImage, vkDestroyImage, info),
      submission_.mirror(resource.bytes),
      {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, extent.layers}, .imageExtent = info.extent}};
  textures_.push_back(texture);
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(device(), texture.image, &requirements);
  require(vkBindImageMemory(device(), texture.image, submission_.allocate(requirements), 0));

  const VkImageSubresourceRange range{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, extent.layers};
  const VkImageMemoryBarrier start{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                   .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                   .image = texture.image,
                                   .subresourceRange = range};
  submission_.synchronize({&start, 1});
  vkCmdCopyBufferToImage(submission_.commands, texture.bytes, texture.image, VK_IMAGE_LAYOUT_GENERAL, 1,
                         &texture.whole);
  return submission_.create(vkCreateImageView, vkDestroyImageView,
                            {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                             .image = texture.image,
                             .viewType = descriptor.view,
                             .format = info.format,
                             .subresourceRange = range});
}

void Views::readBack() {
  for (const Texture& texture : textures_)
    vkCmdCopyImageToBuffer(submission_.commands, texture.image, VK_IMAGE_LAYOUT_GENERAL, texture.bytes, 1,
                           &texture.whole);
}

} // namespace dxilc::test::vulkan
