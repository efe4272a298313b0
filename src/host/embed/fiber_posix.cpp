#include "host/embed/fiber.h"

#include "base/integers.h"

#include <cfenv>
#include <sys/mman.h>
#include <ucontext.h>

// They are null unless the program has AddressSanitizer, which misreads an exception on a stack that it does not know.
#ifdef __ELF__
[[gnu::weak]] void startSwitch(void**, const void*, size_t) __asm__("__sanitizer_start_switch_fiber");
[[gnu::weak]] void finishSwitch(void*, const void**, size_t*) __asm__("__sanitizer_finish_switch_fiber");
#else
static void (*const startSwitch)(void**, const void*, size_t) = nullptr;
static void (*const finishSwitch)(void*, const void**, size_t*) = nullptr;
#endif

namespace dxilc::embed {

struct UnmapStack {
  void operator()(void* memory) const { munmap(memory, Fiber::stackSize); }
};
using StackMemory = std::unique_ptr<void, UnmapStack>;

namespace {

/// A thread keeps its last stack for the next fiber, which then costs a few system calls and no page faults.
thread_local StackMemory spareStack;

StackMemory mapStack() {
  constexpr size_t guardSize = size_t{64} << 10;
  void* const memory =
      mmap(nullptr, Fiber::stackSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  StackMemory stack(memory == MAP_FAILED ? nullptr : memory);
  if (!stack || mprotect(memory, guardSize, PROT_NONE) != 0)
    throw std::bad_alloc();
  return stack;
}

} // namespace

struct Fiber::State {
  void (*function)(void*) noexcept;
  void* argument;
  StackMemory stack = spareStack ? std::move(spareStack) : mapStack();
  ucontext_t outside{}, inside{};
  /// The stack that is not running, for the sanitizer.
  const void* otherStack = stack.get();
  size_t otherSize = stackSize;

  void depart(void** frames) const {
    if (startSwitch)
      startSwitch(frames, otherStack, otherSize);
  }
  void arrive(void* frames) {
    if (finishSwitch)
      finishSwitch(frames, &otherStack, &otherSize);
  }
  void swap(ucontext_t& from, const ucontext_t& to) {
    void* frames = nullptr;
    depart(&frames);
    swapcontext(&from, &to);
    arrive(frames);
  }

  /// makecontext passes only ints.
  static void start(unsigned high, unsigned low) {
    std::fesetenv(FE_DFL_ENV);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    State& state = *reinterpret_cast<State*>(static_cast<uintptr_t>(u64{high} << 32 | low));
    state.arrive(nullptr);
    state.function(state.argument);
    state.depart(nullptr);
  }
};

Fiber::Fiber(void (*function)(void*) noexcept, void* argument) : state_(new State{function, argument}) {
  ucontext_t& inside = state_->inside;
  getcontext(&inside);
  inside.uc_stack = {.ss_sp = state_->stack.get(), .ss_size = stackSize};
  inside.uc_link = &state_->outside;
  const u64 address = reinterpret_cast<uintptr_t>(state_.get());
  makecontext(&inside, reinterpret_cast<void (*)()>(State::start), 2, static_cast<unsigned>(address >> 32),
              static_cast<unsigned>(address));
}

Fiber::~Fiber() { spareStack = std::move(state_->stack); }

/// Not every system switches the floating-point modes with the context.
void Fiber::resume() {
  std::fenv_t modes;
  std::fegetenv(&modes);
  state_->swap(state_->outside, state_->inside);
  std::fesetenv(&modes);
}

void Fiber::yield() {
  state_->swap(state_->inside, state_->outside);
  std::fesetenv(FE_DFL_ENV);
}

} // namespace dxilc::embed
