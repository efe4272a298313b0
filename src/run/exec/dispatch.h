#pragma once

#include "run/exec/program.h"

namespace dxilc::exec {

constexpr u32 maxWaveSize = 128;
/// A "group" of a vertex or pixel shader has this many invocations. Each four pixels in a row are a quad.
constexpr u32 invocationsPerGroup = 64;

struct DispatchOptions {
  std::array<u32, 3> groupCount{1, 1, 1};
  /// A power of two, or 0 for the shader's preferred size or else 32. The range that the shader allows comes first.
  /// It may be below 4 only if the program's lanes do not cooperate.
  u32 waveSize = 0;
  /// The instructions that the waves of one group may issue between them.
  u64 stepLimit = 100'000'000;
  /// Zero unless the program is Jittered.
  u64 jitterSeed = 0;
  /// Otherwise 32-bit arithmetic flushes them, as GPUs do, unless the shader was compiled with -denorm preserve.
  bool preserveDenormals = false;
};

/// Behaviour that DXIL leaves undefined, and that a GPU would hide. The run goes on, but for the step limit: an
/// undefined value reads as zero, and a store out of bounds is dropped.
struct Hazard {
  enum class Kind : u8 { OutOfBounds, UndefinedStore, UndefinedBranch, DivergentBarrier, Unreachable, StepLimit };

  Kind kind;
  /// Names the instruction and the first thread that met it.
  std::string message;
};

constexpr size_t maxHazards = 16;

struct Outcome {
  /// At most one for each instruction, and but for the step limit at most `maxHazards`.
  std::vector<Hazard> hazards;
  /// For each block of the program, how many lanes ran it.
  std::vector<u64> visits;

  bool hitStepLimit() const { return !hazards.empty() && hazards.back().kind == Hazard::Kind::StepLimit; }
  /// Summed over all lanes.
  EventCounts events(const Program& program) const;
};

/// Runs the groups one after another, and each wave of a group up to the next barrier. Throws Error.
Outcome dispatch(const Program& program, Bindings& bindings, const DispatchOptions& options);

} // namespace dxilc::exec
