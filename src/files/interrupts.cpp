#include "files/interrupts.h"

#include "files/files.h"

#include <atomic>
#include <csignal>

namespace dxilc {
namespace {

#ifdef _WIN32
constexpr int endingSignals[] = {SIGINT, SIGTERM, SIGBREAK};
#else
constexpr int endingSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ};
#endif

// The handler sets the second and then reads the first, and a thread does the opposite, so one of them sees the other.
std::atomic<int> deferralCount = 0;
std::atomic<int> waitingSignal = 0;

void endProcessBy(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void onEndingSignal(int signal) {
  waitingSignal = signal;
  if (deferralCount == 0)
    endProcessBy(signal);
}

bool catchEndingSignals() {
  for (const int signal : endingSignals)
    if (const auto earlier = std::signal(signal, onEndingSignal); earlier != SIG_DFL)
      std::signal(signal, earlier);
  return true;
}

void endDeferral() {
  if (--deferralCount == 0 && waitingSignal != 0)
    endProcessBy(waitingSignal);
}

} // namespace

DeferredInterrupts::DeferredInterrupts() {
  [[maybe_unused]] static const bool areCaught = catchEndingSignals();
  ++deferralCount;
  if (waitingSignal != 0) {
    endDeferral();
    throw FileError{"interrupted"};
  }
}

DeferredInterrupts::~DeferredInterrupts() { endDeferral(); }

} // namespace dxilc
