#pragma once

#include "hlsl/sema/tree.h"

namespace dxilc::sema {

/// Follows which scalar out parameters are yet to be written, as a function's statements are checked in order.
/// It errs towards silence: writing a part counts as writing the whole, and a loop's body is taken to run.
class OutParameters {
public:
  /// One bit for each of the first 64 parameters.
  struct State {
    u64 never = 0;     ///< Written on no path to here.
    u64 sometimes = 0; ///< Skipped by one branch, and not written since.
    bool hasReturned = false;

    u64 unwritten() const { return never | sometimes; }
  };

  void track(const Variable& parameter) { state_.never |= bitOf(parameter); }

  void write(const Variable& variable) {
    const u64 bit = variable.storage == Storage::Parameter ? bitOf(variable) : 0;
    state_.never &= ~bit;
    state_.sometimes &= ~bit;
  }

  const State& state() const { return state_; }
  State exchange(State state) { return std::exchange(state_, state); }

  /// Joins the present path with another that left the same branch at `before`.
  void join(const State& before, const State& other) {
    if (state_.hasReturned || other.hasReturned) {
      state_ = state_.hasReturned ? other : state_;
      return;
    }
    const u64 rewritten = before.sometimes & ~(state_.sometimes & other.sometimes);
    state_.sometimes = (state_.sometimes | other.sometimes | (state_.never ^ other.never)) & ~rewritten;
    state_.never &= other.never;
  }

  /// Ends the present path. Returns the parameters that it may leave unwritten, each only once in a function.
  u64 leave() {
    const u64 unwritten = std::exchange(state_.hasReturned, true) ? 0 : state_.unwritten() & ~reported_;
    reported_ |= unwritten;
    return unwritten;
  }

private:
  static u64 bitOf(const Variable& parameter) { return parameter.index < 64 ? u64{1} << parameter.index : 0; }

  State state_;
  u64 reported_ = 0;
};

} // namespace dxilc::sema
