#pragma once

#include "run/exec/program.h"

namespace dxilc::exec {

constexpr u32 maxWaveSize = 128;
/// A "group" of a vertex or pixel shader has this many invocations. Each four pixels in a row are a quad.
constexpr u32 invocationsPerGroup = 64;

/// Which data races are hazards.
enum class Races : u8 {
  None,
  /// Leaves out the idioms that work on every GPU.
  Harmful,
  All
};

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
  Races races = Races::None;
  /// GPUs give all ones for an integer, but an optimiser may assume that it does not happen.
  bool definesDivisionByZero = true;
};

/// Behaviour that DXIL leaves undefined, and that a GPU would hide. The run goes on, but for the step limit: an
/// undefined value reads as zero, and a store out of bounds is dropped.
struct Hazard {
  enum class Kind : u8 { OutOfBounds, UndefinedStore, UndefinedBranch, DivergentBarrier, Unreachable, StepLimit, Race };

  struct Site {
    /// What happens there, and in which thread.
    std::string text;
    /// Indexes Program::origins.
    u32 origin;
  };

  Kind kind;
  /// Gives each site's text and instruction.
  std::string message;
  /// A race has two.
  std::vector<Site> sites;
  /// The one that the text names, if any.
  std::optional<Slot> resource;
  /// It may be meant, so it deserves only a warning.
  bool isMild = false;
};

constexpr size_t maxHazards = 16;

struct Outcome {
  /// Races come first, since they lead to others. Of those and of the rest there are at most `maxHazards`, but for
  /// the step limit, and the rest have at most one for each instruction.
  std::vector<Hazard> hazards;
  /// A hazard has had effects that are not followed as undefined values, so any result may be another on a GPU.
  bool isDerailed = false;
  /// For each block of the program, how many lanes ran it.
  std::vector<u64> visits;

  bool hitStepLimit() const { return !hazards.empty() && hazards.back().kind == Hazard::Kind::StepLimit; }
  /// Summed over all lanes.
  EventCounts events(const Program& program) const;
};

/// Runs the groups one after another, and each wave of a group up to the next barrier. Throws Error.
Outcome dispatch(const Program& program, Bindings& bindings, const DispatchOptions& options);

} // namespace dxilc::exec
