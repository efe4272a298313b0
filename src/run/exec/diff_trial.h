#pragma once

#include "run/exec/diff.h"
#include "run/exec/landmarks.h"

namespace dxilc::exec {

/// What the trials of two shaders share.
struct Contestants {
  Contestants(const Shader& first, const Shader& second);

  /// Decodes it when it is first needed.
  const Program& jittered(size_t side);

  std::array<Program, 2> programs;
  /// The sides in an order that depends only on their code. Inputs are made as they are read, so the order matters.
  std::array<size_t, 2> order;
  Landmarks landmarks;
  /// The order of the threads matters. If they run one at a time, it does not depend on the order of the blocks.
  bool needNarrowWaves;

private:
  std::array<std::optional<Program>, 2> jittered_;
};

/// As messages call the sides.
constexpr std::string_view sideNames[] = {"the first", "the second"};

struct TrialResult {
  enum class Finding : u8 {
    Same,
    Different,
    /// Undefined behaviour explains a difference, or only one shader has it, or fast math excuses too much.
    Doubtful,
    /// Neither shader ends, or nothing that they write is defined.
    Empty
  };

  Finding finding = Finding::Empty;
  /// For any finding but Same.
  std::string reason;
  /// What made it Doubtful, if a hazard did.
  std::optional<DiffResult::Culprit> culprit;
  u64 comparedWords = 0;
  u64 excusedValues = 0;
  std::array<Outcome, 2> outcomes;
  /// The instructions of all its runs, summed over lanes, and weighted by the time that they take.
  u64 work = 0;
};

/// Compares the shaders on one set of inputs.
TrialResult runTrial(Contestants& contestants, const DiffOptions& options, u64 number);

} // namespace dxilc::exec
