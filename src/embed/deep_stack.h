#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <ucontext.h>

namespace dxilc::embed {

/// A second stack for the calling thread, deep enough for any source that the compiler accepts.
/// The thread keeps its memory for the next one, so that it costs a few system calls and no page faults.
class DeepStack {
public:
  using Task = std::function<void()>;

  /// Throws std::bad_alloc.
  DeepStack();
  ~DeepStack();

  /// Runs `task` on this stack with the default floating-point modes, and passes on what it throws.
  void run(const Task& task);
  /// From within `run`, runs `callback` on the thread's own stack, as runtimes such as Go's and .NET's demand.
  void callBack(const Task& callback);

private:
  struct Unmap {
    void operator()(void* memory) const;
  };
  using Memory = std::unique_ptr<void, Unmap>;

  static void start(unsigned thisHigh, unsigned thisLow);
  void runPending() noexcept;
  void rethrowFailure();

  static thread_local Memory spare_;
  Memory memory_;
  ucontext_t outside_{};
  ucontext_t inside_{};
  /// What the other side is to run once it is switched to.
  const Task* pending_ = nullptr;
  std::exception_ptr failure_;
};

} // namespace dxilc::embed
