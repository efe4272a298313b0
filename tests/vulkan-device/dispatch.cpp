#include "vulkan-device/dispatch.h"

#include "vulkan-device/views.h"

#include <cstring>

namespace dxilc::test::vulkan {
namespace {

exec::Resource* resourceAt(exec::Bindings& bindings, exec::Slot slot, u32 element) {
  slot.index += element;
  return bindings.find(slot, {});
}

VkDescriptorSetLayout layoutOf(Submission& submission, const Interface& interface, u32 set) {
  std::vector<VkDescriptorSetLayoutBinding> entries;
  for (const Descriptor& descriptor : interface.descriptors)
    if (descriptor.set == set)
      entries.push_back({descriptor.binding, descriptor.type, descriptor.count, VK_SHADER_STAGE_COMPUTE_BIT});
  return submission.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                           {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                            .bindingCount = static_cast<u32>(entries.size()),
                            .pBindings = entries.data()});
}

std::vector<VkDescriptorSet> allocateSets(Submission& submission, const Interface& interface,
                                          std::span<const VkDescriptorSetLayout> layouts) {
  std::vector<VkDescriptorPoolSize> sizes;
  for (const Descriptor& descriptor : interface.descriptors)
    sizes.push_back({descriptor.type, descriptor.count});
  const u32 count = layouts.size();
  VkDescriptorPool pool = submission.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                            {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = count,
                                             .poolSizeCount = static_cast<u32>(sizes.size()),
                                             .pPoolSizes = sizes.data()});
  const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, count,
                                         layouts.data()};
  std::vector<VkDescriptorSet> sets(count);
  require(vkAllocateDescriptorSets(device(), &info, sets.data()));
  return sets;
}

VkPipeline pipelineOf(Submission& submission, std::span<const u32> code, const std::string& entryPoint,
                      VkPipelineLayout layout) {
  VkShaderModule shader = submission.create(
      vkCreateShaderModule, vkDestroyShaderModule,
      {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()});
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                   .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                   .module = shader,
                                                   .pName = entryPoint.c_str()},
                                         .layout = layout};
  VkPipeline pipeline = nullptr;
  require(vkCreateComputePipelines(device(), nullptr, 1, &info, nullptr, &pipeline));
  return submission.own(pipeline, vkDestroyPipeline);
}

} // namespace

bool hasDevice() { return device() != nullptr; }

void dispatch(std::span<const u8> module, exec::Bindings& bindings, std::array<u32, 3> groupCount) {
  if (!hasDevice())
    throw std::runtime_error("lavapipe is not installed");
  std::vector<u32> code(module.size() / 4);
  std::memcpy(code.data(), module.data(), module.size());
  Interface interface(code);
  u32 setCount = 1;
  for (Descriptor& descriptor : interface.descriptors) {
    setCount = std::max(setCount, descriptor.set + 1);
    if (descriptor.count == 0)
      while (resourceAt(bindings, descriptor.slot, descriptor.count))
        ++descriptor.count;
  }

  Submission submission;
  std::vector<VkDescriptorSetLayout> setLayouts(setCount);
  for (u32 set = 0; set < setCount; ++set)
    setLayouts[set] = layoutOf(submission, interface, set);
  const std::vector<VkDescriptorSet> sets = allocateSets(submission, interface, setLayouts);
  Views views(submission);
  for (const Descriptor& descriptor : interface.descriptors)
    for (u32 element = 0; element < descriptor.count; ++element)
      if (exec::Resource* resource = resourceAt(bindings, descriptor.slot, element))
        views.bind(sets[descriptor.set], descriptor, element, *resource);

  VkPipelineLayout layout = submission.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                                              {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = setCount,
                                               .pSetLayouts = setLayouts.data()});
  submission.synchronize();
  vkCmdBindPipeline(submission.commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                    pipelineOf(submission, code, interface.entryPoint, layout));
  vkCmdBindDescriptorSets(submission.commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, setCount, sets.data(), 0,
                          nullptr);
  vkCmdDispatch(submission.commands, groupCount[0], groupCount[1], groupCount[2]);
  submission.synchronize();
  views.readBack();
  submission.run();
}

} // namespace dxilc::test::vulkan
