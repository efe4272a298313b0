#pragma once

namespace dxilc {

/// While one of these lives on any thread, a signal that would end the process waits, and ends it when the last one
/// goes. Signals that the program ignores or handles are left alone.
class DeferredInterrupts {
public:
  /// Throws FileError if a signal is already waiting.
  DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  ~DeferredInterrupts();
};

} // namespace dxilc
