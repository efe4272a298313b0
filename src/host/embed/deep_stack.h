#pragma once

#include "host/embed/fiber.h"

#include <exception>
#include <functional>

namespace dxilc::embed {

#ifdef __EMSCRIPTEN__
/// WebAssembly cannot leave its engine's stack, and has only the default floating-point modes.
class DeepStack {
public:
  void run(const std::function<void()>& task) { task(); }
  void callBack(const std::function<void()>& callback) { callback(); }
};
#else
/// A second stack for the calling thread, deep enough for any source that the compiler accepts. It runs one task.
class DeepStack {
public:
  using Task = std::function<void()>;

  /// Runs `task` on this stack with the default floating-point modes, and passes on what it throws.
  void run(const Task& task);
  /// From within `run`, runs `callback` on the thread's own stack, as runtimes such as Go's and .NET's demand.
  void callBack(const Task& callback);

private:
  void runPending() noexcept;
  void rethrowFailure();

  Fiber fiber_{[](void* self) noexcept { static_cast<DeepStack*>(self)->runPending(); }, this};
  /// What the other side is to run once it is switched to.
  const Task* pending_ = nullptr;
  std::exception_ptr failure_;
};
#endif

} // namespace dxilc::embed
