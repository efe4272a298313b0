#pragma once

#include "run/exec/device.h"

namespace dxilc::exec {

/// A bit for each lane.
using LaneMask = unsigned __int128;

constexpr LaneMask laneBit(u32 lane) { return LaneMask{1} << lane; }
constexpr bool hasLane(LaneMask mask, u32 lane) { return (mask >> lane & 1) != 0; }

/// The mask must not be empty.
inline u32 lowestLane(LaneMask mask) {
  const auto low = static_cast<u64>(mask);
  return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<u64>(mask >> 64));
}

/// The registers, private memory and control state of some threads that run in step.
class Wave {
public:
  /// There may be fewer threads than `size`.
  Wave(Device& device, u32 size, std::span<const ThreadId> threads);

  /// Makes the threads ready to run as part of the device's current group.
  void restart();
  /// Returns the barrier's block, or null once all threads have ended or the group has run out of steps.
  const Block* runToBarrier();

  // For handlers

  u32 size() const { return size_; }
  u32 threadCount() const { return static_cast<u32>(threads_.size()); }
  const ThreadId& thread(u32 lane) const { return threads_[lane]; }
  LaneMask active() const { return active_; }
  /// The active lanes, in ascending order. There is at least one.
  std::span<const u32> lanes() const { return {lanes_.data(), laneCount_}; }

  u64* operator[](Register source) { return &values_[size_t{source} * size_]; }
  /// The value of an operand that DXIL requires to be a constant.
  u64 uniform(Register source) { return (*this)[source][lanes_[0]]; }

  LaneMask undefinedIn(Register source) const { return undefined_[source] & active_; }
  LaneMask undefinedIn(std::span<const Register> sources) const {
    LaneMask mask = 0;
    for (const Register source : sources)
      mask |= undefined_[source];
    return mask & active_;
  }
  /// Among the active lanes, makes exactly those of `mask` undefined.
  void setUndefined(Register target, LaneMask mask) {
    undefined_[target] = (undefined_[target] & ~active_) | (mask & active_);
  }
  /// Makes the results undefined wherever an operand is.
  void propagateUndefined(const Step& step) {
    const LaneMask mask = undefinedIn(step.in);
    for (const Register target : step.out)
      setUndefined(target, mask);
  }

  /// Gives the results their values in one lane.
  void setResults(const Step& step, u32 lane, std::span<const u64> values) {
    for (size_t i = 0; i < std::min(values.size(), step.out.size()); ++i)
      (*this)[step.out[i]][lane] = values[i];
  }

  /// Does nothing if `culprits` is empty.
  void report(Hazard::Kind kind, u32 origin, LaneMask culprits, std::string_view what) {
    if (culprits != 0)
      device.report(kind, origin, thread(lowestLane(culprits)), what);
  }

  Device& device;
  /// How many threads of the group are in the waves before it.
  u32 firstThread = 0;
  /// The memories of all lanes, one after another.
  Memory privateMemory;
  /// Discarded pixels. They run on for the sake of derivatives, but write nothing.
  LaneMask helpers = 0;

private:
  struct Waiting {
    u32 block;
    LaneMask lanes;
  };

  void activate(LaneMask mask);
  void branch(const Block& block);
  void follow(const Edge& edge, LaneMask mask);
  void checkExit(const Block& block);

  LaneMask all_;
  LaneMask active_ = 0;
  u32 size_;
  u32 laneCount_ = 0;
  std::span<const ThreadId> threads_;
  std::vector<u32> lanes_;
  std::vector<u64> values_;
  std::vector<LaneMask> undefined_;
  /// Sorted by descending block.
  std::vector<Waiting> waiting_;
};

} // namespace dxilc::exec
