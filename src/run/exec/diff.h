#pragma once

#include "run/exec/dispatch.h"

namespace dxilc::exec {

struct DiffOptions {
  u64 seed = 0;
  /// How many sets of inputs to try. More follow while they are cheap.
  u64 trials = 8;
  /// As in DispatchOptions.
  u32 waveSize = 0;
  /// As in DispatchOptions. A trial in which both shaders pass it is left out.
  u64 stepLimit = 1'000'000;
};

struct DiffResult {
  /// The values are the exit statuses of dxilc-run.
  enum class Verdict : u8 { Same, Different, CannotJudge };

  /// A hazard, and 0 if it is the first shader's or 1 if the second's.
  struct Culprit {
    size_t side;
    Hazard hazard;
  };

  /// A line for the verdict, and what it rests on.
  std::string describe() const;

  Verdict verdict = Verdict::CannotJudge;
  /// Of the verdict, or with Same of the first doubtful trial.
  std::string reason;
  /// What lies behind the reason, if a hazard does.
  std::optional<Culprit> culprit;
  u64 judgedTrials = 0;
  /// Undefined behaviour explains a difference in them, or only one shader has it, or fast math excuses too much.
  u64 doubtfulTrials = 0;
  u64 comparedWords = 0;
  /// They differ, but no more than rounding explains.
  u64 excusedValues = 0;
  /// For each shader, the share of its instructions that the judged trials reached.
  std::array<double, 2> reached{};
  /// For each shader, summed over the judged trials.
  std::array<EventCounts, 2> events;
};

/// Runs two compute, vertex or pixel shaders on the same seeded inputs, and compares all that they write.
///
/// What fast math may change is measured, not guessed: a word that differs is excused only if moving every inexact
/// result by a few units in the last place moves that word about as far. What either leaves undefined is not
/// compared, and their order does not change the verdict. Throws Error.
DiffResult diff(const Shader& first, const Shader& second, const DiffOptions& options = {});

} // namespace dxilc::exec
