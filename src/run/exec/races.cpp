#include "run/exec/races.h"

#include "run/exec/error.h"
#include "run/exec/shader.h"
#include "run/exec/wave.h"

namespace dxilc::exec {
namespace {

/// For each instruction, whether a branch depends on its value.
std::vector<bool> findBranchInputs(const dxil::Function& function) {
  std::vector<bool> found(function.instructions.size());
  std::vector<u32> pending;
  for (const dxil::Block& block : function.blocks)
    if (function.instructions[block.end - 1].opcode != dxil::Opcode::Ret)
      pending.push_back(block.end - 1);
  while (!pending.empty()) {
    const dxil::Instruction& user = function.instructions[pending.back()];
    pending.pop_back();
    for (const dxil::ValueId operand : function.operands(user)) {
      if (kindOf(operand) == dxil::ValueKind::Instruction && !found[indexOf(operand)]) {
        found[indexOf(operand)] = true;
        pending.push_back(indexOf(operand));
      }
    }
  }
  return found;
}

std::vector<bool> findBranchInputs(const Program& program) {
  std::map<const dxil::Function*, std::vector<bool>> byFunction;
  std::vector<bool> byOrigin;
  for (const Origin& origin : program.origins) {
    std::vector<bool>& found = byFunction[origin.function];
    if (found.empty())
      found = findBranchInputs(*origin.function);
    byOrigin.push_back(found[origin.instruction]);
  }
  return byOrigin;
}

/// Any other shader cannot know which of its threads share a wave.
bool knowsOfWaves(const Program& program) {
  return program.cooperation == Cooperation::Wave || program.shader->entry().waveSize.min != 0;
}

std::string_view verbOf(const Access& access) {
  return access.onlyReads() ? "read" : access.kind == Access::Kind::Atomic ? "updated atomically" : "written";
}

} // namespace

RaceDetector::RaceDetector(Device& device, std::span<const ThreadId> threads, u32 waveSize)
    : device_(device), threads_(threads), isStrict_(device.options.races == Races::All),
      waveShift_(std::countr_zero(waveSize)), actorShift_(!isStrict_ && knowsOfWaves(device.program) ? waveShift_ : 0),
      waves_((threads.size() + waveSize - 1) / waveSize) {}

u32 RaceDetector::tick() {
  if (++current_.time == 0)
    cannotRun("races cannot be found in more than {} memory instructions; use --races none", lowBits(32));
  return current_.time;
}

void RaceDetector::beginGroup() {
  groups_.push_back({tick(), device_.group});
  hasAcquired_ = false;
  if (!repeaters_.empty())
    repeaters_ = {};
}

void RaceDetector::synchronize() {
  lastBarrier_ = tick();
  for (WaveState& wave : waves_)
    wave.published = wave.fenced;
}

void RaceDetector::fence(const Wave& wave, u32 mode) {
  using Mode = ops::BarrierMode;
  Times& fenced = waves_[wave.firstThread >> waveShift_].fenced;
  const u32 now = tick();
  if ((mode & Mode::GroupSharedFence) != 0)
    fenced.groupShared = now;
  if ((mode & (Mode::UavFenceThreadGroup | Mode::UavFenceGlobal)) != 0)
    fenced.uav = now;
  if ((mode & Mode::UavFenceGlobal) != 0)
    lastDeviceFence_ = now;
}

void RaceDetector::beginStep(const Wave& wave, const Step& step, bool isAtomic) {
  tick();
  current_.origin = step.origin;
  firstThread_ = wave.firstThread;
  isAtomic_ = isAtomic;
  usesResult_ = !step.out.empty() && step.out[0] != unusedRegister;
  view_ = nullptr;
  current_.isCoherent = false;
}

void RaceDetector::accessGroupShared(u32 lane, u64 offset, u32 size, Effect effect) {
  current_.thread = firstThread_ + lane;
  record(groupShared_, offset, size, effect);
}

void RaceDetector::watch(u32 lane, const View& view) {
  if (!view.properties.isUav || view.properties.rasterizerOrdered)
    return;
  current_.thread = firstThread_ + lane;
  view.resource->witness = this;
  if (&view == view_)
    return;
  view_ = &view;
  history_ = &resources_[view.resource];
  current_.isCoherent = view.properties.globallyCoherent;
  if (current_.isCoherent && decidesBranch_.empty())
    decidesBranch_ = findBranchInputs(device_.program);
}

void RaceDetector::saw(u64 offset, Scalar content, Effect effect) {
  if (effect == Effect::Reads)
    hasAcquired_ |= current_.isCoherent && decidesBranch_[current_.origin];
  else if (isAtomic_ || current_.isCoherent)
    signal();
  record(*history_, offset, sizeOf(content), effect);
}

void RaceDetector::signal() {
  hasAcquired_ |= usesResult_;
  groups_.back().lastSignal = current_.time;
  groups_.back().released = lastDeviceFence_;
}

void RaceDetector::record(AccessHistory& history, u64 offset, u32 size, Effect effect) {
  if (isAtomic_ && effect == Effect::Reads) // Its write follows.
    return;
  if (size >> history.cellShift == 0) {
    history.fit(size);
    repeaters_.clear();
  }
  for (u64 cell = offset >> history.cellShift; cell << history.cellShift < offset + size; ++cell)
    recordCell(history, cell, effect);
}

void RaceDetector::recordCell(AccessHistory& history, u64 cell, Effect effect) {
  using enum Access::Kind;
  static constexpr Access none;
  const std::span<Access> writes = history.writes.find(cell);
  const Access& write = writes.empty() ? none : writes[0];
  const Access::Kind kind = current_.kind = kindOf(effect, write);
  const auto check = [&](std::span<const Access> accesses) {
    for (const Access& earlier : accesses)
      if (racesWith(earlier))
        report(earlier, cell << history.cellShift);
  };

  if (kind == Repeat)
    noteRepeat(write);
  else if (racesWith(write) && (kind == Write || !hasRepeated(write)))
    report(write, cell << history.cellShift);
  if (kind != Atomic)
    check(history.atomics.find(cell));
  if (kind == Write || kind == Atomic)
    check(history.reads.find(cell));

  if (kind != Write)
    return remember(kind == Atomic ? history.atomics[cell] : history.reads[cell]);
  history.writes[cell][0] = current_;
  std::ranges::fill(history.reads.find(cell), none);
  std::ranges::fill(history.atomics.find(cell), none);
}

Access::Kind RaceDetector::kindOf(Effect effect, const Access& lastWrite) const {
  using enum Access::Kind;
  const bool mayPoll = current_.isCoherent && !isStrict_;
  if (isAtomic_)
    return mayPoll && effect == Effect::Keeps && usesResult_ ? Poll : Atomic;
  if (effect == Effect::Reads)
    return mayPoll && decidesBranch_[current_.origin] ? Poll : Read;
  const bool wasWritten = lastWrite.time >= (view_ ? 1 : groups_.back().start);
  return effect == Effect::Keeps && wasWritten && !isStrict_ ? Repeat : Write;
}

/// Whatever races with an access that precedes the current one, races with that too.
void RaceDetector::remember(std::span<Access, 2> slots) const {
  if (!precedes(slots[0]))
    slots[1] = current_;
  else if (actorOf(slots[1]) != actorOf(current_) || slots[1].time < groups_.back().start)
    slots[0] = current_;
  else
    std::ranges::fill(slots, current_);
}

void RaceDetector::noteRepeat(const Access& write) {
  if (precedes(write))
    return;
  Repeaters& repeaters = repeaters_[&write];
  if (repeaters.timeOfWrite != write.time)
    repeaters = {write.time, current_};
  repeaters.actors[actorOf(current_)] = true;
}

bool RaceDetector::hasRepeated(const Access& write) const {
  const auto found = repeaters_.find(&write);
  return found != repeaters_.end() && found->second.timeOfWrite == write.time &&
         (found->second.actors[actorOf(current_)] || precedes(found->second.first));
}

const RaceDetector::GroupState& RaceDetector::groupOf(const Access& access) const {
  return std::ranges::upper_bound(groups_, access.time, {}, &GroupState::start)[-1];
}

bool RaceDetector::precedes(const Access& earlier) const {
  if (earlier.time < groups_.back().start)
    return earlier.time == 0 || !view_ || (hasAcquired_ && isHandedOver(earlier));
  if (actorOf(earlier) == actorOf(current_))
    return earlier.time != current_.time || earlier.thread == current_.thread || current_.kind != Access::Kind::Write;
  if (earlier.time > lastBarrier_)
    return false;
  const Times& published = waves_[earlier.thread >> waveShift_].published;
  return earlier.onlyReads() || earlier.time < (view_ ? published.uav : published.groupShared);
}

/// For an access of an earlier group. Which signal this group has read is not followed, so any will do.
bool RaceDetector::isHandedOver(const Access& earlier) const {
  if (earlier.kind == Access::Kind::Atomic || earlier.onlyReads())
    return earlier.time <= groupOf(earlier).lastSignal;
  return earlier.isCoherent && (current_.isCoherent || !current_.onlyReads()) &&
         earlier.time < groupOf(earlier).released;
}

bool RaceDetector::isPolling(const Access& earlier) const {
  using enum Access::Kind;
  const Access& signal = earlier.kind == Poll ? current_ : earlier;
  return (earlier.kind == Poll || current_.kind == Poll) &&
         (signal.kind == Atomic || (signal.isCoherent && earlier.time < groups_.back().start));
}

std::string_view RaceDetector::explain(const Access& earlier) const {
  if (earlier.time == current_.time)
    return "lanes store different values at once";
  if (earlier.time > lastBarrier_ && earlier.time > groups_.back().start)
    return "no barrier syncs the two threads";
  if (earlier.time > groups_.back().start)
    return view_ ? "the barrier does not order UAVs" : "the barrier does not order groupshared memory";
  if (!hasAcquired_ || earlier.onlyReads())
    return "nothing orders the two groups";
  return earlier.isCoherent && current_.isCoherent ? "no DeviceMemoryBarrier comes between the store and its signal"
                                                   : "the resource is not globallycoherent";
}

void RaceDetector::report(const Access& earlier, u64 offset) {
  // Where only stores collide, the damage is known: the word holds either value.
  const bool spoilsWord = view_ && current_.kind == Access::Kind::Write && !earlier.onlyReads();
  if (!spoilsWord)
    device_.outcome.isDerailed = true;
  else if (Observer* observer = view_->resource->observer)
    observer->loseValue(offset);
  addHazardOnce(earlier, offset);
}

void RaceDetector::addHazardOnce(const Access& earlier, u64 offset) {
  const auto holdsOffset = [&](const Object& object) {
    return object.space == Space::GroupShared && offset - object.offset < object.size;
  };
  const Object* variable = view_ ? nullptr : &*std::ranges::find_if(device_.program.objects, holdsOffset);
  const void* memory = view_ ? static_cast<const void*>(view_->resource) : variable;
  const auto plain = [](const Access& access) {
    return access.kind == Access::Kind::Repeat ? Access::Kind::Write : access.kind;
  };
  if (reported_.size() >= maxHazards || !reported_.emplace(memory, plain(earlier), plain(current_)).second)
    return;

  const std::string place = view_ ? describePlace(*view_->resource, view_->properties, offset, view_->slot.name())
                                  : fmt::format("element {} of groupshared '{}'",
                                                (offset - variable->offset) / variable->scalarSize, variable->name);
  const std::string second = fmt::format("a data race, as {}: {} is {} by {}", explain(earlier), place,
                                         verbOf(current_), nameThread(threads_[current_.thread], device_.group));
  const std::string first =
      fmt::format("it is also {} by {}", verbOf(earlier), nameThread(threads_[earlier.thread], groupOf(earlier).id));
  // HLSL has no atomic load, so a plain one may stand for it.
  const bool isLoadBesideAtomic = (earlier.onlyReads() && current_.kind == Access::Kind::Atomic) ||
                                  (current_.onlyReads() && earlier.kind == Access::Kind::Atomic);
  device_.addHazard({.kind = Hazard::Kind::Race,
                     .sites = {{second, current_.origin}, {first, earlier.origin}},
                     .resource = view_ ? std::optional(view_->slot) : std::nullopt,
                     .isMild = isLoadBesideAtomic && !isStrict_});
}

void fenceMemory(Wave& wave, const Step& step) {
  if (RaceDetector* races = wave.device.races)
    races->fence(wave, step.immediate);
}

} // namespace dxilc::exec
