#include "opt/promoter.h"

#include <utility>

namespace dxilc::opt {

Promoter::Promoter(Builder& builder, const Body& source, const Structure& structure)
    : builder_(builder), source_(source), structure_(structure), watcher_(builder) {
  const Module& module = builder.module();
  for (const ObjectId id : structure.accessedObjects()) {
    if (!structure.isPromotable(id))
      continue;
    firstCell_.resize(structure.accessedObjects().size(), none);
    firstCell_[structure.object(id).ordinal] = static_cast<u32>(cells_.size());
    const Range accesses{structure.object(id).firstAccess, structure.object(id).lastAccess};
    cells_.insert(cells_.end(), module[id].count, {builder.undef(module[id].element), accesses});
  }
}

/// `none` if the index is out of bounds.
u32 Promoter::cellOf(const Inst& access) const {
  const u64 index = builder_.constants()[source_.operandsOf(access).back()].bits;
  return index < builder_.module()[access.object()].count ? firstCellOf(access.object()) + static_cast<u32>(index)
                                                          : none;
}

Value Promoter::access(const Inst& inst, Value stored) {
  if (inst.op == Op::Declare) {
    const Object& object = builder_.module()[inst.object()];
    const Value undefined = builder_.undef(object.element);
    for (u32 element = 0; element < object.count; ++element)
      assign(firstCellOf(inst.object()) + element, undefined);
    return {};
  }
  const u32 cell = cellOf(inst);
  if (inst.op == Op::Load && cell == none && builder_.module()[inst.object()].holdsRanges)
    return builder_.undef(inst.type);
  if (inst.op == Op::Load)
    return cell == none ? builder_.zero(inst.type) : valueOf(cell);
  if (cell != none) {
    assign(cell, stored);
    if (watcher_.isWatching())
      watcher_.note(DebugNote::Assigned, cell, stored);
  }
  return {};
}

void Promoter::merge(u32 cell, Value value) {
  assign(cell, value);
  if (watcher_.isWatching())
    watcher_.note(DebugNote::Merged, cell, value);
}

bool Promoter::follow(const DebugNote& note) {
  const Home& home = (*builder_.module().debug)[note.home()];
  if (structure_.object(home.object).ordinal == none)
    return false;
  // The store is still there, and is noted again if its index still varies.
  if (note.kind == DebugNote::WriteHome)
    return true;
  if (!owns(home.object)) {
    watcher_.followInMemory(note);
    return false;
  }
  const u32 firstCell = firstCellOf(home.object);
  if (note.kind == DebugNote::LeaveHome)
    watcher_.leave(note.home(), firstCell);
  else if (watcher_.enter(note.home(), firstCell))
    for (u32 element = 0, size = home.size(); element < size; ++element)
      builder_.noteValue(DebugNote::Assigned, home.instance, home.slotOf(element),
                         valueOf(firstCell + home.firstElement + element));
  return true;
}

void Promoter::assign(u32 index, Value value) {
  Cell& cell = cells_[index];
  if (depth_ != 0 && cell.value != value) {
    const Frame& frame = frames_[depth_ - 1];
    const bool isLogged = cell.lastChange != none && cell.lastChange >= frame.firstChange;
    if (!isLogged && !isConfinedTo(cell, frame.arm)) {
      changes_.push_back({index, cell.value, cell.lastChange});
      cell.lastChange = static_cast<u32>(changes_.size() - 1);
    }
  }
  cell.value = value;
}

void Promoter::openRegion(Range range) {
  if (depth_ == frames_.size())
    frames_.emplace_back();
  Frame& frame = frames_[depth_++];
  frame.region = frame.arm = range;
  frame.firstChange = static_cast<u32>(changes_.size());
  frame.exitCount = 0;
  frame.exitValues.clear();
}

void Promoter::undoArm() {
  for (; changes_.size() > frames_[depth_ - 1].firstChange; changes_.pop_back()) {
    const Change& change = changes_.back();
    cells_[change.cell].value = change.before;
    cells_[change.cell].lastChange = change.previousChange;
  }
}

void Promoter::beginArm(Range range) {
  for (u32 at = frames_[depth_ - 1].firstChange; watcher_.isWatching() && at < changes_.size(); ++at)
    if (const u32 earlier = changes_[at].previousChange; earlier == none || earlier < frames_[depth_ - 1].firstChange)
      watcher_.note(DebugNote::Merged, changes_[at].cell, changes_[at].before);
  undoArm();
  frames_[depth_ - 1].arm = range;
}

void Promoter::noteExit(Region region) {
  Frame& frame = frames_[static_cast<u32>(region)];
  for (u32 at = frame.firstChange; at < changes_.size(); ++at) {
    const Cell& cell = cells_[changes_[at].cell];
    if (cell.lastChange == at && !isConfinedTo(cell, frame.region))
      frame.exitValues.push_back({frame.exitCount, changes_[at].cell, cell.value});
  }
  ++frame.exitCount;
}

Values Promoter::closeRegion() {
  undoArm();
  const Frame& frame = frames_[--depth_];
  merged_.clear();
  incoming_.clear();
  for (const ExitValue& given : frame.exitValues) {
    Cell& cell = cells_[given.cell];
    if (cell.slot == none) {
      cell.slot = static_cast<u32>(incoming_.size());
      merged_.push_back(given.cell);
      incoming_.insert(incoming_.end(), frame.exitCount, cell.value);
    }
    incoming_[cell.slot + given.exit] = given.value;
  }
  for (const u32 cell : merged_)
    builder_.addResult(Values(incoming_).subspan(std::exchange(cells_[cell].slot, none), frame.exitCount));

  const Values results = builder_.end();
  const size_t ownCount = results.size() - merged_.size();
  for (size_t position = 0; position < merged_.size(); ++position)
    merge(merged_[position], results[ownCount + position]);
  return results.first(ownCount);
}

std::vector<u32> Promoter::cellsCarriedBy(Range loop) {
  std::vector<u32> carried;
  for (u32 at = loop.begin; at < loop.end && !cells_.empty(); ++at) {
    const Inst& inst = source_.insts[at];
    const u32 cell = inst.op == Op::Store && owns(inst.object()) ? cellOf(inst) : none;
    if (cell != none && !isConfinedTo(cells_[cell], loop) && std::exchange(cells_[cell].slot, 0) == none)
      carried.push_back(cell);
  }
  for (const u32 cell : carried)
    cells_[cell].slot = none;
  return carried;
}

} // namespace dxilc::opt
