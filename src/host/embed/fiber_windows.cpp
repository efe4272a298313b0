#include "host/embed/fiber.h"

// GetCurrentFiber reads a small offset from a segment register, which GCC takes for a null pointer.
#pragma GCC diagnostic ignored "-Warray-bounds"

#include <cfenv>
#include <windows.h>
#include <xmmintrin.h>

namespace dxilc::embed {

struct Fiber::State {
  void (*function)(void*) noexcept;
  void* argument;
  void* outside = nullptr;
  void* inside = nullptr;

  /// A fiber's routine must not return, or its thread ends.
  static void WINAPI start(void* address) {
    const State& state = *static_cast<State*>(address);
    useDefaultModes();
    state.function(state.argument);
    SwitchToFiber(state.outside);
  }

  /// MinGW's fesetenv resets only the x87 unit.
  static void useDefaultModes() {
    std::fesetenv(FE_DFL_ENV);
    _mm_setcsr(_MM_MASK_MASK);
  }
};

Fiber::Fiber(void (*function)(void*) noexcept, void* argument) : state_(new State{function, argument}) {
  state_->inside = CreateFiberEx(0, stackSize, 0, State::start, state_.get());
  if (!state_->inside)
    throw std::bad_alloc();
}

Fiber::~Fiber() { DeleteFiber(state_->inside); }

/// Only a fiber may switch, so the thread is one for as long as that takes. Its callbacks find it as it was.
void Fiber::resume() {
  const bool wasFiber = IsThreadAFiber();
  state_->outside = wasFiber ? GetCurrentFiber() : ConvertThreadToFiber(nullptr);
  if (!state_->outside)
    throw std::bad_alloc();
  std::fenv_t modes;
  std::fegetenv(&modes);
  const unsigned vectorModes = _mm_getcsr();
  SwitchToFiber(state_->inside);
  std::fesetenv(&modes);
  _mm_setcsr(vectorModes);
  if (!wasFiber)
    ConvertFiberToThread();
}

void Fiber::yield() {
  SwitchToFiber(state_->outside);
  State::useDefaultModes();
}

} // namespace dxilc::embed
