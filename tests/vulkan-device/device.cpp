#include "vulkan-device/device.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>

namespace dxilc::test::vulkan {
namespace {

VkPhysicalDevice findCpu() {
  // Lavapipe has a lane for each 32 bits of this.
  setenv("LP_NATIVE_VECTOR_WIDTH", "128", 1);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  setenv("GALLIVM_PERF", "nopt", 1);
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  static VkInstance instance = nullptr;
  u32 count = 0;
  if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS ||
      vkEnumeratePhysicalDevices(instance, &count, nullptr) != VK_SUCCESS)
    return nullptr;
  std::vector<VkPhysicalDevice> all(count);
  require(vkEnumeratePhysicalDevices(instance, &count, all.data()));
  const auto found = std::ranges::find_if(all, [](VkPhysicalDevice each) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(each, &properties);
    return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  });
  return found == all.end() ? nullptr : *found;
}

VkDevice open(VkPhysicalDevice cpu) {
  if (!cpu)
    return nullptr;
  VkPhysicalDeviceVulkan13Features third{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features second{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                          .pNext = &third};
  VkPhysicalDeviceVulkan11Features first{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                         .pNext = &second};
  VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &first};
  vkGetPhysicalDeviceFeatures2(cpu, &features);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue};
  VkDevice opened = nullptr;
  require(vkCreateDevice(cpu, &info, nullptr, &opened));
  return opened;
}

} // namespace

void require(VkResult result) {
  if (result != VK_SUCCESS)
    throw std::runtime_error("Vulkan's error " + std::to_string(result));
}

VkDevice device() {
  static VkDevice opened = open(findCpu());
  return opened;
}

Submission::Submission() {
  VkCommandPool pool =
      create(vkCreateCommandPool, vkDestroyCommandPool, {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
  const VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
  require(vkAllocateCommandBuffers(device(), &info, &commands));
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  require(vkBeginCommandBuffer(commands, &begin));
}

Submission::~Submission() {
  for (; !destructors_.empty(); destructors_.pop_back())
    destructors_.back()();
}

VkDeviceMemory Submission::allocate(const VkMemoryRequirements& requirements) {
  return create(vkAllocateMemory, vkFreeMemory,
                {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = requirements.size});
}

VkBuffer Submission::mirror(std::span<u8> bytes) {
  for (const Mirror& earlier : mirrors_)
    if (earlier.host.data() == bytes.data())
      return earlier.buffer;
  constexpr VkBufferUsageFlags everyUse = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT * 2 - 1;
  Mirror& made = mirrors_.emplace_back(Mirror{bytes});
  made.buffer = create(vkCreateBuffer, vkDestroyBuffer,
                       {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes.size(), .usage = everyUse});
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device(), made.buffer, &requirements);
  VkDeviceMemory memory = allocate(requirements);
  require(vkBindBufferMemory(device(), made.buffer, memory, 0));
  require(vkMapMemory(device(), memory, 0, VK_WHOLE_SIZE, 0, &made.mapped));
  std::memcpy(made.mapped, bytes.data(), bytes.size());
  return made.buffer;
}

void Submission::synchronize(std::span<const VkImageMemoryBarrier> images) const {
  const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                               VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &memory,
                       0, nullptr, images.size(), images.data());
}

void Submission::run() {
  require(vkEndCommandBuffer(commands));
  VkQueue queue = nullptr;
  vkGetDeviceQueue(device(), 0, 0, &queue);
  const VkSubmitInfo info{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  require(vkQueueSubmit(queue, 1, &info, nullptr));
  require(vkQueueWaitIdle(queue));
  for (const Mirror& each : mirrors_)
    std::memcpy(each.host.data(), each.mapped, each.host.size());
}

} // namespace dxilc::test::vulkan
