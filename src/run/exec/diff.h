#pragma once

#include "run/exec/dispatch.h"

namespace dxilc::exec {

struct DiffOptions {
  u64 seed = 0;
  /// How many sets of inputs to try. More follow while they are cheap and some code has not run.
  u64 trials = 8;
  /// As in DispatchOptions. It matters only to shaders with wave operations.
  u32 waveSize = 0;
  /// As in DispatchOptions. A trial in which the reference passes it is left out.
  u64 stepLimit = 3'000'000;
};

struct DiffResult {
  /// The values are the exit statuses of dxilc-run.
  enum class Verdict : u8 { Same, Different, CannotJudge };

  /// A line for the verdict, and a line for how much it rests on.
  std::string describe() const;

  Verdict verdict = Verdict::CannotJudge;
  /// For any verdict but Same.
  std::string reason;
  u64 judgedTrials = 0;
  u64 comparedWords = 0;
  /// For each shader, the share of its instructions that the judged trials reached.
  std::array<double, 2> reached{};
  /// For each shader, summed over the judged trials.
  std::array<EventCounts, 2> events;
};

/// Runs two compute, vertex or pixel shaders on the same seeded inputs, and compares all that they write.
///
/// What fast math may change is measured, not guessed: a word that differs is excused only if moving every inexact
/// result by a few units in the last place moves that word about as far. What the reference leaves undefined is not
/// compared. Throws Error.
DiffResult diff(const Shader& reference, const Shader& other, const DiffOptions& options = {});

} // namespace dxilc::exec
