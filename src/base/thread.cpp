#include "base/thread.h"

#include <system_error>

namespace dxilc {

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
  constexpr size_t stackSize = size_t{16} << 20;
  const auto start = [](void* self) -> void* {
    static_cast<Thread*>(self)->work_();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackSize);
  const int error = pthread_create(&handle_, &attributes, start, this);
  pthread_attr_destroy(&attributes);
  if (error != 0)
    throw std::system_error(error, std::generic_category());
}

} // namespace dxilc
