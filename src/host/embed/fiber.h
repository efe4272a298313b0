#pragma once

#include <cstddef>
#include <memory>

namespace dxilc::embed {

/// A function on a stack of its own, which takes turns with the code that made it, on that code's thread.
/// It has the default floating-point modes, since a host that flushes denormals would change what constants fold to.
class Fiber {
public:
  static constexpr size_t stackSize = size_t{16} << 20;

  /// Throws std::bad_alloc.
  Fiber(void (*function)(void*) noexcept, void* argument);
  ~Fiber();

  /// Runs the function until it yields or returns.
  void resume();
  /// From within the function.
  void yield();

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace dxilc::embed
