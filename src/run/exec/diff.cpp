#include "run/exec/diff.h"

#include "base/format.h"
#include "run/exec/diff_trial.h"
#include "run/exec/semantics.h"
#include "run/exec/shader.h"

namespace dxilc::exec {
namespace {

using Verdict = DiffResult::Verdict;

/// Until a trial has been judged, each has twice the step limit of the last.
constexpr u64 maxLimitDoublings = 5;
constexpr u64 largestStepLimit = lowBits(48);
/// Extra trials end at this many times the number asked for, or once the trials have done this much work.
constexpr u64 extraTrialFactor = 16;
constexpr u64 extraTrialWork = 40'000'000;
/// They have this fraction of the step limit, so that a loop which runs away costs little.
constexpr u64 extraTrialImpatience = 8;

/// What the trials add up to.
class Tally {
public:
  explicit Tally(const std::array<Program, 2>& programs) : programs_(programs) {}

  void add(TrialResult trial, u64 number) {
    using enum TrialResult::Finding;
    work_ += trial.finding == Empty ? std::min(trial.work, extraTrialWork / 12) : trial.work;
    const std::string reason = fmt::format("in trial {}, {}", number + 1, trial.reason);
    if (trial.finding == Empty) {
      if (result.judgedTrials + result.doubtfulTrials == 0)
        result.reason = trial.reason;
    } else if (trial.finding == Doubtful) {
      if (result.doubtfulTrials++ == 0) {
        result.reason = reason;
        result.culprit = std::move(trial.culprit);
      }
    } else {
      ++result.judgedTrials;
      result.comparedWords += trial.comparedWords;
      result.excusedValues += trial.excusedValues;
      addVisits(0, trial.outcomes[0]);
      addVisits(1, trial.outcomes[1]);
    }

    result.verdict = result.judgedTrials > result.doubtfulTrials ? Verdict::Same : Verdict::CannotJudge;
    if (trial.finding == Different) {
      result.verdict = Verdict::Different;
      result.reason = reason;
      result.culprit.reset();
    }
  }

  bool wantsMore() const { return work_ < extraTrialWork; }

  DiffResult result{Verdict::CannotJudge, "there were no trials"};

private:
  void addVisits(size_t side, const Outcome& outcome) {
    const Program& program = programs_[side];
    std::vector<u64>& visits = totals_[side].visits;
    visits.resize(outcome.visits.size());
    u64 reached = 0;
    for (size_t block = 0; block < visits.size(); ++block) {
      visits[block] += outcome.visits[block];
      reached += visits[block] != 0 ? program.blocks[block].events[Event::Instruction] : 0;
    }
    result.reached[side] = static_cast<double>(reached) / static_cast<double>(program.origins.size());
    result.events[side] = totals_[side].events(program);
  }

  const std::array<Program, 2>& programs_;
  std::array<Outcome, 2> totals_;
  u64 work_ = 0;
};

/// Empty unless one shader has an output that the other lacks.
std::string compareOutputs(const std::array<const Shader*, 2>& shaders) {
  for (size_t side = 0; side < 2; ++side) {
    for (const ops::SignatureElement& element : shaders[side]->entry().signatures.output) {
      for (u32 row = 0; row < element.semanticIndices.size(); ++row) {
        const ops::SignatureElement* other =
            findElement(shaders[1 - side]->entry().signatures.output, slotOfRow(Table::Output, element, row));
        if (!other || other->columns < element.columns)
          return fmt::format("only {} shader has the output {}{}.{}", sideNames[side], element.name,
                             element.semanticIndices[row], "xyzw"[other ? other->columns % 4 : 0]);
      }
    }
  }
  return {};
}

} // namespace

std::string DiffResult::describe() const {
  std::string text =
      verdict == Verdict::Same
          ? "same\n"
          : fmt::format("{}: {}\n", verdict == Verdict::Different ? "different" : "cannot judge", reason);
  appendFormat(text, "{} trials compared {} words, and reached {:.0f}% and {:.0f}% of the instructions\n", judgedTrials,
               comparedWords, reached[0] * 100, reached[1] * 100);
  if (excusedValues != 0)
    appendFormat(text, "{} values differ by no more than rounding explains\n", excusedValues);
  if (doubtfulTrials != 0 && verdict == Verdict::Same)
    appendFormat(text, "{} more were left out: {}\n", doubtfulTrials, reason);
  return text;
}

DiffResult diff(const Shader& first, const Shader& second, const DiffOptions& options) {
  if (first.metadata.stage != second.metadata.stage || first.entry().threads != second.entry().threads)
    return {Verdict::Different, "the shaders differ in their stage or in the size of a group"};
  if (std::string mismatch = compareOutputs({&first, &second}); !mismatch.empty())
    return {Verdict::Different, std::move(mismatch)};

  Contestants contestants(first, second);
  Tally tally(contestants.programs);
  DiffOptions patient = options;
  for (u64 number = 0; tally.result.verdict != Verdict::Different; ++number) {
    if (number >= options.trials && (number / extraTrialFactor >= options.trials || !tally.wantsMore()))
      break;
    if (number == options.trials)
      patient.stepLimit = std::min(options.stepLimit, largestStepLimit) / extraTrialImpatience;
    else if (number < options.trials && tally.result.judgedTrials + tally.result.doubtfulTrials == 0)
      patient.stepLimit = std::min(options.stepLimit, largestStepLimit) << std::min(number, maxLimitDoublings);
    tally.add(runTrial(contestants, patient, number), number);
  }
  return tally.result;
}

} // namespace dxilc::exec
