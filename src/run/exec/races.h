#pragma once

#include "base/hash_map.h"
#include "run/exec/access_history.h"
#include "run/exec/device.h"

#include <bitset>
#include <set>

namespace dxilc::exec {

/// Finds two accesses to one place that Direct3D's memory model does not order, and of which one writes. It judges by
/// the barriers and not by the order in which the threads happen to run. docs/running.md gives the rules.
class RaceDetector final : public Witness {
public:
  /// The threads of a group are in the order of their lanes.
  RaceDetector(Device& device, std::span<const ThreadId> threads, u32 waveSize);

  void beginGroup();
  /// All the group's threads have met at a barrier.
  void synchronize();
  /// `mode` has bits of ops::BarrierMode.
  void fence(const Wave& wave, u32 mode);

  /// The accesses that follow belong to this step.
  void beginStep(const Wave& wave, const Step& step, bool isAtomic);
  /// `offset` counts from the start of the group's memory.
  void accessGroupShared(u32 lane, u64 offset, u32 size, Effect effect);
  /// Has the resource tell of the lane's accesses, if they can race, until its `witness` is cleared.
  void watch(u32 lane, const View& view);
  void saw(u64 offset, Scalar content, Effect effect) override;
  /// The step makes a change from which other groups can learn of this one's progress. If it has a result, it learns
  /// of theirs.
  void signal();

private:
  /// When each kind of memory was last fenced.
  struct Times {
    u32 groupShared = 0;
    u32 uav = 0;
  };

  struct WaveState {
    Times fenced;
    /// As `fenced` was at the last barrier, so the whole group sees what the wave wrote before.
    Times published;
  };

  struct GroupState {
    u32 start;
    ThreadId id;
    u32 lastSignal = 0;
    /// The last fence for the device that a signal has followed.
    u32 released = 0;
  };

  /// Those of the group who stored the value of a write again. It does not matter which store one of them reads.
  struct Repeaters {
    u32 timeOfWrite = 0;
    Access first;
    std::bitset<1024> actors;
  };

  u32 tick();
  /// What runs in order: a thread, or a wave whose lanes count on running in step.
  u32 actorOf(const Access& access) const { return access.thread >> actorShift_; }
  const GroupState& groupOf(const Access& access) const;

  void record(AccessHistory& history, u64 offset, u32 size, Effect effect);
  void recordCell(AccessHistory& history, u64 cell, Effect effect);
  Access::Kind kindOf(Effect effect, const Access& lastWrite) const;
  void remember(std::span<Access, 2> slots) const;
  void noteRepeat(const Access& write);
  bool hasRepeated(const Access& write) const;

  bool precedes(const Access& earlier) const;
  bool isHandedOver(const Access& earlier) const;
  bool isPolling(const Access& earlier) const;
  bool racesWith(const Access& earlier) const { return !precedes(earlier) && !isPolling(earlier); }
  void report(const Access& earlier, u64 offset);
  void addHazardOnce(const Access& earlier, u64 offset);
  std::string_view explain(const Access& earlier) const;

  Device& device_;
  std::span<const ThreadId> threads_;
  bool isStrict_;
  u32 waveShift_;
  u32 actorShift_;
  /// By origin.
  std::vector<bool> decidesBranch_;

  std::vector<GroupState> groups_;
  std::vector<WaveState> waves_;
  u32 lastBarrier_ = 0;
  u32 lastDeviceFence_ = 0;
  /// The group has read a signal.
  bool hasAcquired_ = false;
  AccessHistory groupShared_;
  std::map<const Resource*, AccessHistory> resources_;
  HashMap<const Access*, Repeaters> repeaters_;
  /// A variable or a resource, and two kinds of access.
  std::set<std::tuple<const void*, Access::Kind, Access::Kind>> reported_;

  // The access in hand.
  Access current_;
  u32 firstThread_ = 0;
  bool isAtomic_ = false;
  bool usesResult_ = false;
  /// Null for groupshared memory.
  const View* view_ = nullptr;
  AccessHistory* history_ = nullptr;
};

/// A barrier's effect on memory. The immediate has bits of ops::BarrierMode.
void fenceMemory(Wave& wave, const Step& step);

} // namespace dxilc::exec
