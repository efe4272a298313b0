#pragma once

#include <functional>
#include <pthread.h>

namespace dxilc {

/// A thread with the stack that a compile needs. That of std::thread is far smaller on macOS and with musl.
class Thread {
public:
  /// Throws std::system_error.
  explicit Thread(std::function<void()> work);
  Thread(const Thread&) = delete;
  /// Waits for the work to end.
  ~Thread() { pthread_join(handle_, nullptr); }

private:
  std::function<void()> work_;
  pthread_t handle_{};
};

} // namespace dxilc
