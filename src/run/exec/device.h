#pragma once

#include "run/exec/dispatch.h"
#include "run/exec/matrices.h"

#include <deque>
#include <tuple>

namespace dxilc::exec {

class RaceDetector;

using ThreadId = std::array<u32, 3>;

std::string nameThread(const ThreadId& thread, const ThreadId& group);

/// Both a wave and a group can find this hazard.
constexpr std::string_view divergentBarrierText = "only some threads reach a barrier";

/// What a handle stands for.
struct View {
  Slot slot;
  ops::ResourceProperties properties;
  /// Looked up at the first access, since a shader may make a handle that it never uses.
  Resource* resource = nullptr;
};

/// The state that the waves of a dispatch share.
class Device {
public:
  Device(const Program& program, Bindings& bindings, const DispatchOptions& options);

  u64 handleFor(const Slot& slot, const ops::ResourceProperties& properties);
  const Slot& slotOf(u64 handle) { return viewAt(handle).slot; }

  /// Refuses a handle that has no resource.
  const View& open(u64 handle) {
    View& view = viewAt(handle);
    if (!view.resource)
      lookUp(view);
    return view;
  }

  /// In one group.
  u32 threadCount() const { return groupSize[0] * groupSize[1] * groupSize[2]; }

  bool hasReported(u32 origin) const { return reported_[origin] || reportCount_ >= maxHazards; }
  void report(Hazard::Kind kind, u32 origin, const ThreadId& thread, std::string_view what);
  /// Gives it its message.
  void addHazard(Hazard hazard);

  const Program& program;
  const DispatchOptions& options;
  ThreadId groupSize;
  bool flushesDenormals;
  ThreadId group{};
  Memory groupShared;
  Memory constants;
  MatrixStore matrices;
  /// What is left of the group's step limit.
  i64 stepsLeft = 0;
  Outcome outcome;
  /// Null unless races are looked for.
  RaceDetector* races = nullptr;

private:
  View& viewAt(u64 handle);
  void lookUp(View& view);

  Bindings& bindings_;
  std::deque<View> views_;
  std::map<std::tuple<Slot, std::array<u32, 2>>, u64> handles_;
  std::vector<bool> reported_;
  size_t reportCount_ = 0;
};

} // namespace dxilc::exec
