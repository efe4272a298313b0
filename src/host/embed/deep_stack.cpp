#include "host/embed/deep_stack.h"

#include <utility>

namespace dxilc::embed {

void DeepStack::run(const Task& task) {
  pending_ = &task;
  for (fiber_.resume(); pending_; fiber_.resume())
    runPending();
  rethrowFailure();
}

void DeepStack::callBack(const Task& callback) {
  pending_ = &callback;
  fiber_.yield();
  rethrowFailure();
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
