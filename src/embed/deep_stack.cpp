#include "embed/deep_stack.h"

#include "base/integers.h"

#include <cfenv>
#include <sys/mman.h>
#include <utility>

namespace dxilc::embed {
namespace {

constexpr size_t stackSize = size_t{16} << 20;
constexpr size_t guardSize = size_t{64} << 10;

} // namespace

thread_local DeepStack::Memory DeepStack::spare_;

void DeepStack::Unmap::operator()(void* memory) const { munmap(memory, stackSize); }

DeepStack::DeepStack() : memory_(std::move(spare_)) {
  if (memory_)
    return;
  void* const memory =
      mmap(nullptr, stackSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED)
    throw std::bad_alloc();
  memory_.reset(memory);
  if (mprotect(memory, guardSize, PROT_NONE) != 0)
    throw std::bad_alloc();
}

DeepStack::~DeepStack() { spare_ = std::move(memory_); }

void DeepStack::run(const Task& task) {
  getcontext(&inside_);
  inside_.uc_stack = {.ss_sp = memory_.get(), .ss_size = stackSize};
  inside_.uc_link = &outside_;
  // makecontext passes only ints.
  const u64 address = reinterpret_cast<uintptr_t>(this);
  makecontext(&inside_, reinterpret_cast<void (*)()>(start), 2, static_cast<unsigned>(address >> 32),
              static_cast<unsigned>(address));

  pending_ = &task;
  while (swapcontext(&outside_, &inside_) == 0 && pending_)
    runPending();
  rethrowFailure();
}

void DeepStack::callBack(const Task& callback) {
  pending_ = &callback;
  swapcontext(&inside_, &outside_);
  rethrowFailure();
}

void DeepStack::start(unsigned thisHigh, unsigned thisLow) {
  // A host that flushes denormals would change what constants fold to. Each context keeps its own modes.
  std::fesetenv(FE_DFL_ENV);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  reinterpret_cast<DeepStack*>(static_cast<uintptr_t>(u64{thisHigh} << 32 | thisLow))->runPending();
}

/// An exception cannot unwind from one stack to the other, so it is carried across.
void DeepStack::runPending() noexcept {
  try {
    (*std::exchange(pending_, nullptr))();
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void DeepStack::rethrowFailure() {
  if (failure_)
    std::rethrow_exception(std::exchange(failure_, nullptr));
}

} // namespace dxilc::embed
