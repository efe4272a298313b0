#include "run/exec/diff.h"

#include "run/exec/error.h"
#include "run/exec/seeded_bindings.h"
#include "run/exec/shader.h"

#include <cmath>

namespace dxilc::exec {
namespace {

using Verdict = DiffResult::Verdict;

/// For each shader. A difference that rounding explains at all is nearly always explained in the first few.
constexpr u32 maxJitteredRuns = 16;
/// How many times further than jitter moves a value it may differ.
constexpr double jitterAllowance = 8;
/// The other shader may take this many times the reference's step limit.
constexpr u64 stepAllowance = 16;
/// Until a trial has been judged, each has twice the step limit of the last.
constexpr u64 maxLimitDoublings = 5;
constexpr u64 largestStepLimit = lowBits(56);
/// Extra trials end at this many times the number asked for, or once the reference has run this many instructions.
constexpr u64 extraTrialFactor = 8;
constexpr u64 extraTrialWork = 8'000'000;

struct Run {
  Run(const Program& program, SeededInputs& inputs, const DispatchOptions& options)
      : bindings(inputs), outcome(dispatch(program, bindings, options)) {}

  SeededBindings bindings;
  Outcome outcome;
};

/// A scalar in a resource that a run wrote, or with no `offset` the resource's counter.
struct Place {
  ResourceKey key;
  ops::ResourceProperties use;
  std::optional<u64> offset;
  Scalar type;

  u64 bitsIn(Run& run) const {
    Resource& resource = run.bindings.at(key, use).resource;
    return offset ? resource.read(*offset, type) : resource.counter;
  }

  bool isUndefinedIn(Run& run) const {
    const std::vector<SeededResource::Word>& words = run.bindings.at(key, use).words;
    if (!offset || *offset / 4 >= words.size())
      return false;
    const SeededResource::Word& word = words[*offset / 4];
    return word.isUndefined || (key.first.table == Table::Output && (!word.isWritten || isOfDiscardedPixel(run)));
  }

  bool isOfDiscardedPixel(Run& run) const {
    const auto discards = run.bindings.resources.find({{Table::Discards}, ops::ResourceKind::StructuredBuffer});
    return discards != run.bindings.resources.end() && discards->second.words[*offset / use.detail].isWritten;
  }

  /// Infinite between a number and something that is not one.
  double distance(u64 first, u64 second) const {
    if (!isFloat(type))
      return static_cast<double>(std::max(first, second) - std::min(first, second));
    const double a = toReal(first, type);
    const double b = toReal(second, type);
    if (a == b || (std::isnan(a) && std::isnan(b)))
      return 0;
    return std::isfinite(a) && std::isfinite(b) ? std::abs(a - b) : HUGE_VAL;
  }

  std::string spell(u64 bits) const {
    return isFloat(type) ? fmt::format("{:.9g} ({:#x})", toReal(bits, type), bits) : fmt::format("{0} ({0:#x})", bits);
  }

  std::string name() const {
    if (!offset)
      return fmt::format("the counter of {}", key.first.name());
    if (use.kind != ops::ResourceKind::StructuredBuffer || use.detail == 0)
      return fmt::format("byte {} of {}", *offset, key.first.name());
    return fmt::format("byte {} of record {} of {}", *offset % use.detail, *offset / use.detail, key.first.name());
  }
};

struct Difference {
  Place place;
  std::array<u64, 2> bits;
  /// How far jitter must move the value to excuse it. Nothing if it is undefined in the other shader.
  std::optional<double> spreadNeeded;
};

/// Compares two shaders on one set of inputs.
class Trial {
public:
  Trial(const std::array<Program, 2>& programs, const DiffOptions& options, u64 number)
      : programs_(programs),
        inputs_(*programs[0].shader, options.seed, number), options_{groupCountFor(*programs[0].shader, number),
                                                                     waveSizeFor(programs, options),
                                                                     options.stepLimit} {
    options_.preserveDenormals = true; // Or else folding x * 1 would change a result.
  }

  /// `jittered` holds the jittered programs once a trial has needed them.
  Verdict judge(std::vector<Program>& jittered) {
    runs[0].emplace(programs_[0], inputs_, options_);
    if (runs[0]->outcome.hitStepLimit())
      return conclude(Verdict::CannotJudge, "the reference does not end within the step limit");
    options_.stepLimit = std::min(options_.stepLimit, largestStepLimit) * stepAllowance;
    runs[1].emplace(programs_[1], inputs_, options_);
    if (runs[1]->outcome.hitStepLimit())
      return blameOther("only the reference ends within the step limit");

    findDifferences();
    if (comparedWords == 0)
      return conclude(Verdict::CannotJudge, "the shaders write nothing");
    newHazard_ = findNewHazard();
    if (!isExplained() && jittered.empty())
      for (const Program& program : programs_)
        jittered.push_back(decode(*program.shader, Rounding::Jittered));
    for (u32 i = 0; i < 2 * maxJitteredRuns && !isExplained(); ++i)
      excuseByJitter(jittered[i % 2], i % 2, i + 1);
    if (!differences_.empty())
      return blameOther(describeDifferences());
    return newHazard_ ? conclude(Verdict::Different, "only in the other shader " + newHazard_->message) : Verdict::Same;
  }

  std::array<std::optional<Run>, 2> runs;
  u64 comparedWords = 0;
  std::string reason;

private:
  static std::array<u32, 3> groupCountFor(const Shader& shader, u64 trial) {
    if (shader.metadata.stage != Stage::Compute)
      return {2, 1, 1};
    constexpr std::array<u32, 3> shapes[] = {{2, 1, 1}, {2, 2, 1}, {1, 1, 2}};
    return shapes[trial % std::size(shapes)];
  }

  /// Threads that run one at a time settle their races in the same way whatever order the blocks are in.
  static u32 waveSizeFor(const std::array<Program, 2>& programs, const DiffOptions& options) {
    const Cooperation cooperation = std::max(programs[0].cooperation, programs[1].cooperation);
    return cooperation == Cooperation::None ? 1 : cooperation == Cooperation::Quad ? 4 : options.waveSize;
  }

  Verdict conclude(Verdict verdict, std::string why) {
    reason = std::move(why);
    return verdict;
  }

  /// Nothing can be held against the other shader where the reference's own behaviour is undefined.
  Verdict blameOther(std::string why) {
    if (const std::vector<Hazard>& hazards = runs[0]->outcome.hazards; !hazards.empty())
      return conclude(Verdict::CannotJudge, fmt::format("{}, but in the reference {}", why, hazards[0].message));
    if (!runs[1]->outcome.hazards.empty())
      appendFormat(why, "; in the other shader {}", runs[1]->outcome.hazards[0].message);
    return conclude(Verdict::Different, std::move(why));
  }

  /// A load that is out of bounds may just have been speculated, so that counts only through what it leads to.
  const Hazard* findNewHazard() const {
    const std::vector<Hazard>& hazards = runs[1]->outcome.hazards;
    const auto found =
        std::ranges::find_if(hazards, [](const Hazard& each) { return each.kind != Hazard::Kind::OutOfBounds; });
    return found != hazards.end() && runs[0]->outcome.hazards.empty() ? &*found : nullptr;
  }

  bool isExplained() const { return differences_.empty() && !newHazard_; }

  void findDifferences() {
    for (size_t side = 0; side < 2; ++side) {
      for (auto& [key, seeded] : runs[side]->bindings.resources) {
        if (seeded.use.isUav)
          compare({key, seeded.use, std::nullopt, Scalar::I32});
        const std::vector<SeededResource::Word>* earlier =
            side == 0 || seeded.written.empty() ? nullptr : &runs[0]->bindings.at(key, seeded.use).words;
        for (const u32 word : seeded.written)
          if (!earlier || word >= earlier->size() || !(*earlier)[word].isWritten)
            compareWord({key, seeded.use, u64{word} * 4, seeded.words[word].content});
      }
    }
  }

  void compareWord(Place place) {
    if (place.isUndefinedIn(*runs[0]))
      return;
    ++comparedWords;
    const u64 start = *place.offset;
    const u32 size = sizeOf(place.type);
    for (u64 offset = start / size * size; offset < start + 4; offset += size) {
      place.offset = offset;
      compare(place);
    }
  }

  void compare(const Place& place) {
    const std::array bits{place.bitsIn(*runs[0]), place.bitsIn(*runs[1])};
    const double distance = place.distance(bits[0], bits[1]);
    if (place.isUndefinedIn(*runs[1]))
      return differences_.push_back({place, bits, std::nullopt});
    // An integer may hold packed fields, so its size says nothing, and any change excuses it.
    if (distance > (isFloat(place.type) ? distanceOfUlps(place, bits[0]) : 0))
      differences_.push_back(
          {place, bits, isFloat(place.type) && std::isfinite(distance) ? distance / jitterAllowance : 0});
  }

  /// Two units in the last place, which spares most comparisons their jittered runs.
  static double distanceOfUlps(const Place& place, u64 bits) {
    const double distance = place.distance(bits, bits ^ 2);
    return std::isfinite(distance) ? distance : 0;
  }

  void excuseByJitter(const Program& program, size_t side, u64 seed) {
    options_.jitterSeed = seed;
    Run run(program, inputs_, options_);
    if (run.outcome.hazards.empty() != runs[side]->outcome.hazards.empty()) // Rounding decides whether there is one.
      newHazard_ = nullptr;
    std::erase_if(differences_, [&](const Difference& difference) {
      if (difference.place.isUndefinedIn(run) != difference.place.isUndefinedIn(*runs[side]))
        return true;
      return difference.spreadNeeded &&
             difference.place.distance(difference.bits[side], difference.place.bitsIn(run)) > *difference.spreadNeeded;
    });
  }

  std::string describeDifferences() {
    const auto& [place, bits, spreadNeeded] = differences_.front();
    return fmt::format("{} is {} in the reference and {} in the other; {} values differ", place.name(),
                       place.spell(bits[0]), spreadNeeded ? place.spell(bits[1]) : "undefined", differences_.size());
  }

  const std::array<Program, 2>& programs_;
  SeededInputs inputs_;
  DispatchOptions options_;
  std::vector<Difference> differences_;
  const Hazard* newHazard_ = nullptr;
};

/// What the judged trials add up to.
class Tally {
public:
  explicit Tally(const std::array<Program, 2>& programs) : programs_(programs) {}

  void add(const Trial& trial, Verdict verdict, u64 number) {
    work_ += trial.runs[0]->outcome.events(programs_[0])[Event::Instruction];
    if (verdict == Verdict::CannotJudge) {
      if (result.judgedTrials == 0)
        result.reason = trial.reason;
      return;
    }
    result.verdict = verdict;
    result.reason = verdict == Verdict::Same ? "" : fmt::format("in trial {}, {}", number + 1, trial.reason);
    ++result.judgedTrials;
    result.comparedWords += trial.comparedWords;
    addVisits(0, trial.runs[0]->outcome);
    addVisits(1, trial.runs[1]->outcome);
  }

  /// Further trials are worth their time while they are cheap and some code has not run.
  bool wantsMore() const { return work_ < extraTrialWork && result.reached[0] < 1; }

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

} // namespace

std::string DiffResult::describe() const {
  constexpr std::string_view words[] = {"same", "different: ", "cannot judge: "};
  return fmt::format("{}{}\n{} trials compared {} words, and reached {:.0f}% and {:.0f}% of the instructions\n",
                     words[static_cast<u8>(verdict)], reason, judgedTrials, comparedWords, reached[0] * 100,
                     reached[1] * 100);
}

DiffResult diff(const Shader& reference, const Shader& other, const DiffOptions& options) {
  if (reference.metadata.stage != other.metadata.stage || reference.entry().threads != other.entry().threads)
    return {Verdict::Different, "the shaders differ in their stage or in the size of a group"};

  const std::array programs{decode(reference), decode(other)};
  std::vector<Program> jittered;
  Tally tally(programs);
  for (u64 number = 0; tally.result.verdict != Verdict::Different; ++number) {
    if (number >= options.trials && (number / extraTrialFactor >= options.trials || !tally.wantsMore()))
      break;
    DiffOptions patient = options;
    if (tally.result.judgedTrials == 0)
      patient.stepLimit = std::min(options.stepLimit, largestStepLimit) << std::min(number, maxLimitDoublings);
    Trial trial(programs, patient, number);
    tally.add(trial, trial.judge(jittered), number);
  }
  return tally.result;
}

} // namespace dxilc::exec
