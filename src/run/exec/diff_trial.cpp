#include "run/exec/diff_trial.h"

#include "base/format.h"
#include "run/exec/seeded_bindings.h"
#include "run/exec/semantics.h"
#include "run/exec/shader.h"

#include <cmath>

namespace dxilc::exec {
namespace {

using Finding = TrialResult::Finding;

/// For each shader. A difference that rounding explains at all is nearly always explained in the first few.
constexpr u32 maxJitteredRuns = 32;
/// How many times further than jitter moves a value it may differ.
constexpr double jitterAllowance = 8;
/// A shader may take this many times the step limit, if the other ends within it.
constexpr u64 stepAllowance = 16;

struct Run {
  Run(const Program& program, SeededInputs& inputs, const DispatchOptions& options)
      : bindings(inputs), outcome(dispatch(program, bindings, options)) {
    // A value that is undefined in a resource is not followed when it is read again.
    outcome.isDerailed |= bindings.readsUndefined();
  }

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
    return word.isUndefined || (key.first.table == Table::Output && !word.isWritten) || isOfDiscardedPixel(run);
  }

  bool isOfDiscardedPixel(Run& run) const {
    const auto discards = run.bindings.resources.find({{Table::Discards}, ops::ResourceKind::StructuredBuffer});
    return key.first.table == Table::Output && discards != run.bindings.resources.end() &&
           discards->second.words[*offset / use.detail].isWritten;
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

  std::string name(Run& run, const Shader& shader) const {
    const Slot& slot = key.first;
    if (!offset)
      return fmt::format("the counter of {}", slot.name());
    if (slot.table == Table::Discards)
      return fmt::format("whether pixel {} is discarded", *offset / 4);
    if (slot.table != Table::Output)
      return describePlace(run.bindings.at(key, use).resource, use, *offset, slot.name());
    const ops::SignatureElement* element = findElement(shader.entry().signatures.output, slot);
    return fmt::format("{}{}.{} of {} {}", element ? element->name : "output ", slot.index, "xyzw"[*offset / 4 % 4],
                       shader.metadata.stage == Stage::Pixel ? "pixel" : "vertex", *offset / use.detail);
  }
};

struct Difference {
  Place place;
  std::array<u64, 2> bits;
  /// How far jitter must move the value to excuse it.
  double spreadNeeded;

  /// Whether it is a float with no digit in common, and not one that cancels to nearly zero.
  bool isWide() const {
    if (!isFloat(place.type))
      return false;
    const double size = std::fmin(std::abs(toReal(bits[0], place.type)), std::abs(toReal(bits[1], place.type)));
    return place.distance(bits[0], bits[1]) > std::fmax(size / 10, 1e-3);
  }
};

class Trial {
public:
  Trial(Contestants& contestants, const DiffOptions& options, u64 number)
      : contestants_(contestants), programs_(contestants.programs), wantedWaveSize_(options.waveSize),
        inputs_(*programs_[contestants.order[0]].shader, options.seed, number, &contestants.landmarks),
        options_{.groupCount = groupCountFor(number),
                 .stepLimit = options.stepLimit,
                 .preserveDenormals = true, // Or else folding x * 1 would change a result.
                 .races = Races::Harmful,
                 .definesDivisionByZero = false} {}

  TrialResult run() && {
    result_.finding = judge();
    for (size_t side = 0; side < 2; ++side)
      result_.outcomes[side] = std::move(runs_[side]->outcome);
    return std::move(result_);
  }

private:
  /// Groups that a shader does not tell apart would only race with each other.
  std::array<u32, 3> groupCountFor(u64 trial) const {
    if (programs_[0].shader->metadata.stage != Stage::Compute)
      return {2, 1, 1};
    constexpr std::array<u32, 3> shapes[] = {{2, 1, 1}, {2, 2, 1}, {1, 1, 1}, {2, 1, 1},
                                             {1, 1, 6}, {1, 2, 1}, {3, 1, 1}};
    std::array<u32, 3> shape = shapes[trial % std::size(shapes)];
    for (size_t axis = 0; axis < shape.size(); ++axis)
      shape[axis] = contestants_.landmarks.usesAxis[axis] ? shape[axis] : 1;
    return shape;
  }

  u32 waveSize() const {
    const Cooperation cooperation = std::max(programs_[0].cooperation, programs_[1].cooperation);
    if (cooperation == Cooperation::Wave || !contestants_.needNarrowWaves)
      return wantedWaveSize_;
    return cooperation == Cooperation::Quad ? 4 : 1;
  }

  void start(std::optional<Run>& run, const Program& program) {
    run.emplace(program, inputs_, options_);
    result_.work += run->outcome.events(program)[Event::Instruction] * (options_.waveSize == 1 ? 4 : 1);
  }

  void startBoth() {
    options_.waveSize = waveSize();
    for (const size_t side : contestants_.order) {
      start(runs_[side], programs_[side]);
      contestants_.needNarrowWaves |=
          std::ranges::count(runs_[side]->outcome.hazards, Hazard::Kind::Race, &Hazard::kind) != 0;
    }
  }

  bool ends(size_t side) const { return !runs_[side]->outcome.hitStepLimit(); }
  bool isDerailed(size_t side) const { return runs_[side]->outcome.isDerailed; }

  Finding judge() {
    startBoth();
    if (options_.waveSize != waveSize())
      startBoth();
    if (!ends(0) && !ends(1))
      return conclude(Finding::Empty, "neither shader ends within the step limit");
    options_.stepLimit *= stepAllowance;
    for (size_t side = 0; side < 2; ++side) {
      if (!ends(side))
        start(runs_[side], programs_[side]);
      if (!ends(side))
        return blame(fmt::format("only {} shader ends within the step limit", sideNames[1 - side]));
    }

    findDifferences();
    result_.excusedValues = differences_.size();
    const u64 wideDifferences = std::ranges::count_if(differences_, &Difference::isWide);
    options_.races = Races::None;
    for (u32 i = 0; i < 2 * maxJitteredRuns && !differences_.empty(); ++i)
      excuseByJitter(contestants_.order[i % 2], i + 1);
    result_.excusedValues -= differences_.size();
    if (!differences_.empty())
      return blame(describeDifferences());
    if (isDerailed(0) != isDerailed(1))
      return doubt(isDerailed(0) ? 0 : 1, "only {} shader has undefined behaviour");
    if (lopsided_)
      return doubt(lopsided_->first, "only {} shader leaves " + nameOf(lopsided_->second) + " undefined");
    if (result_.comparedWords == 0)
      return conclude(Finding::Empty, "the shaders write nothing that is defined");
    if (wideDifferences > result_.comparedWords / 8)
      return conclude(Finding::Doubtful, fmt::format("{} of {} values differ widely, though fast math could explain it",
                                                     wideDifferences, result_.comparedWords));
    return Finding::Same;
  }

  Finding conclude(Finding finding, std::string why) {
    result_.reason = std::move(why);
    return finding;
  }

  Finding blame(std::string why) {
    for (const size_t side : contestants_.order)
      if (isDerailed(side))
        return doubt(side, why + ", but {} shader has undefined behaviour");
    return conclude(Finding::Different, std::move(why));
  }

  /// The side's name takes the place of the braces.
  Finding doubt(size_t side, std::string why) {
    if (const std::vector<Hazard>& hazards = runs_[side]->outcome.hazards; !hazards.empty())
      result_.culprit = {side, hazards[0]};
    return conclude(Finding::Doubtful, why.replace(why.find("{}"), 2, sideNames[side]));
  }

  void findDifferences() {
    const auto [lead, second] = contestants_.order;
    for (const size_t side : {lead, second}) {
      for (auto& [key, seeded] : runs_[side]->bindings.resources) {
        if (seeded.use.isUav)
          compare({key, seeded.use, std::nullopt, Scalar::I32});
        const std::vector<SeededResource::Word>* earlier =
            side == lead || seeded.written.empty() ? nullptr : &runs_[lead]->bindings.at(key, seeded.use).words;
        for (const u32 word : seeded.written)
          if (!earlier || word >= earlier->size() || !(*earlier)[word].isWritten)
            compareWord({key, seeded.use, u64{word} * 4, seeded.words[word].content});
      }
    }
  }

  void compareWord(Place place) {
    const std::array undefined{place.isUndefinedIn(*runs_[0]), place.isUndefinedIn(*runs_[1])};
    if (undefined[0] != undefined[1] && !lopsided_ && !place.isOfDiscardedPixel(*runs_[undefined[0] ? 0 : 1]))
      lopsided_ = {undefined[0] ? 0 : 1, place};
    if (undefined[0] || undefined[1])
      return;
    ++result_.comparedWords;
    const u64 start = *place.offset;
    const u32 size = sizeOf(place.type);
    for (u64 offset = start / size * size; offset < start + 4; offset += size) {
      place.offset = offset;
      compare(place);
    }
  }

  void compare(const Place& place) {
    const std::array bits{place.bitsIn(*runs_[0]), place.bitsIn(*runs_[1])};
    const double distance = place.distance(bits[0], bits[1]);
    // An integer may hold packed fields, so its size says nothing, and any change excuses it.
    if (distance > (isFloat(place.type) ? distanceOfUlps(place, std::max(bits[0], bits[1])) : 0))
      differences_.push_back(
          {place, bits, isFloat(place.type) && std::isfinite(distance) ? distance / jitterAllowance : 0});
  }

  /// Two units in the last place, which spares most comparisons their jittered runs.
  static double distanceOfUlps(const Place& place, u64 bits) {
    const double distance = place.distance(bits, bits ^ 2);
    return std::isfinite(distance) ? distance : 0;
  }

  void excuseByJitter(size_t side, u64 seed) {
    options_.jitterSeed = seed;
    std::optional<Run> run;
    start(run, contestants_.jittered(side));
    std::erase_if(differences_, [&](const Difference& difference) {
      const Place& place = difference.place;
      return place.isUndefinedIn(*run) ||
             place.distance(difference.bits[side], place.bitsIn(*run)) > difference.spreadNeeded;
    });
  }

  std::string nameOf(const Place& place) { return place.name(*runs_[0], *programs_[0].shader); }

  std::string describeDifferences() {
    const auto& [place, bits, spreadNeeded] = differences_.front();
    return fmt::format("{} is {} in the first and {} in the second; {} values differ", nameOf(place),
                       place.spell(bits[0]), place.spell(bits[1]), differences_.size());
  }

  Contestants& contestants_;
  const std::array<Program, 2>& programs_;
  u32 wantedWaveSize_;
  SeededInputs inputs_;
  DispatchOptions options_;
  std::array<std::optional<Run>, 2> runs_;
  std::vector<Difference> differences_;
  /// A side, and the first place that only it leaves undefined.
  std::optional<std::pair<size_t, Place>> lopsided_;
  TrialResult result_;
};

bool hasAtomics(const Program& program) {
  return std::ranges::any_of(program.blocks, [](const Block& block) { return block.events[Event::Atomic] != 0; });
}

} // namespace

Contestants::Contestants(const Shader& first, const Shader& second)
    : programs{decode(first), decode(second)}, order{0, 1}, landmarks(first, second),
      needNarrowWaves(std::ranges::any_of(programs, hasAtomics)) {
  if (second.digest < first.digest)
    order = {1, 0};
}

const Program& Contestants::jittered(size_t side) {
  std::optional<Program>& program = jittered_[side];
  if (!program)
    program = decode(*programs[side].shader, Rounding::Jittered);
  return *program;
}

TrialResult runTrial(Contestants& contestants, const DiffOptions& options, u64 number) {
  return Trial(contestants, options, number).run();
}

} // namespace dxilc::exec
