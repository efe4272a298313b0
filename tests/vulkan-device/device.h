#pragma once

#include "base/integers.h"

#include <functional>
#include <span>
#include <vector>
#include <vulkan/vulkan_core.h>

namespace dxilc::test::vulkan {

/// Throws std::runtime_error unless the call succeeded.
void require(VkResult result);

/// The first device that is a CPU, with every feature that it has. Null if there is none.
VkDevice device();

/// Owns the objects and the commands of one dispatch. It takes memory and queues to be of one kind, as lavapipe's are.
class Submission {
public:
  Submission();
  Submission(const Submission&) = delete;
  ~Submission();

  template <class Info, class Object>
  Object create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Object*),
                void (*destroy)(VkDevice, Object, const VkAllocationCallbacks*),
                const std::type_identity_t<Info>& info) {
    Object object{};
    require(make(device(), &info, nullptr, &object));
    return own(object, destroy);
  }

  template <class Object> Object own(Object object, void (*destroy)(VkDevice, Object, const VkAllocationCallbacks*)) {
    destructors_.emplace_back([=] { destroy(device(), object, nullptr); });
    return object;
  }

  VkDeviceMemory allocate(const VkMemoryRequirements& requirements);
  /// It starts with the bytes, which `run` then updates.
  VkBuffer mirror(std::span<u8> bytes);
  /// Orders all the commands so far before all later ones.
  void synchronize(std::span<const VkImageMemoryBarrier> images = {}) const;
  void run();

  VkCommandBuffer commands = nullptr;

private:
  struct Mirror {
    std::span<u8> host;
    void* mapped = nullptr;
    VkBuffer buffer = nullptr;
  };

  std::vector<Mirror> mirrors_;
  std::vector<std::function<void()>> destructors_;
};

} // namespace dxilc::test::vulkan
