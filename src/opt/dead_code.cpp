#include "opt/dxc_habits.h"
#include "opt/passes.h"

#include <algorithm>
#include <utility>

namespace dxilc::opt {
namespace {

/// Finds what is live, starting from the side effects. A region is live if it holds something live, and an exit if
/// it skips something live: control dependence, which regions make a matter of comparing positions.
class Liveness {
public:
  Liveness(const Module& module, const Body& body, const Structure& structure)
      : module_(module), body_(body), structure_(structure), live_(body.size()), isRead_(body.size()),
        regions_(structure.regionCount()) {
    for (u32 id = 0; id < structure.regionCount(); ++id)
      regions_[id].firstDeadExit = structure.region(id).firstExit;
    for (cursor_ = body.size(); cursor_-- > 0;) {
      if (live_[cursor_] == 0 && !isObservable(cursor_))
        continue;
      live_[cursor_] = 1;
      markNeedsOf(cursor_);
      while (!pending_.empty()) {
        const u32 next = pending_.back();
        pending_.pop_back();
        markNeedsOf(next);
      }
    }
  }

  bool operator[](u32 index) const { return live_[index] != 0; }

private:
  struct RegionState {
    u32 lastLive = 0;
    u32 firstDeadExit = none;
  };

  bool isObservable(u32 index) const {
    const Inst& inst = body_.insts[index];
    if (inst.op == Op::Loop) {
      const u32 id = structure_.regionOpenedBy(index);
      return (structure_.region(id).exitCount == 0 && structure_.isSelfContained(id)) || isSpinWait(id);
    }
    if (inst.op >= Op::Block)
      return inst.op == Op::Unreachable || (inst.op == Op::Return && inst.operandCount != 0);
    if (inst.op == Op::Declare || inst.op == Op::Store)
      return !isPrivate(inst.object());
    if (inst.op == Op::Discard)
      return module_.constants.bitsOf(body_.operand(inst, 0)) != 0U;
    if (inst.op == Op::StoreOutput || inst.op == Op::StorePatchConstant || inst.op == Op::StoreVertexOutput ||
        inst.op == Op::StorePrimitiveOutput)
      return !module_.constants.isUndef(body_.operand(inst, 3));
    const bool onlyAllocates = inst.op == Op::AllocateRayQuery || inst.op == Op::AllocateRayQuery2;
    return (effectsOf(inst.op) & ops::Writes) != 0 && !onlyAllocates;
  }

  /// Whether only this function can read an object.
  bool isPrivate(ObjectId id) const {
    const bool isWholeShader = module_.functions.size() == 1 && module_.target.stage != Stage::Library;
    const Object& object = module_[id];
    return object.storage == Storage::Local ||
           (object.storage == Storage::Groupshared && isWholeShader && !dxc::keepsUnread(object));
  }

  /// A loop that carries nothing, and reads what other threads write, is there to wait for them.
  bool isSpinWait(u32 loop) const {
    const Structure::RegionInfo& region = structure_.region(loop);
    const auto readsSharedMemory = [&](const Inst& inst) {
      if (inst.op == Op::Load)
        return module_[inst.object()].storage == Storage::Groupshared;
      if ((effectsOf(inst.op) & ops::ReadsResource) == 0)
        return false;
      const Resource* resource = resourceBehind(module_, body_, body_.operand(inst, 0));
      return resource == nullptr || resource->properties.globallyCoherent;
    };
    return body_.insts[region.opener].operandCount == 0 &&
           std::any_of(&body_.insts[region.opener], &body_.insts[region.end], readsSharedMemory);
  }

  /// What comes before the cursor is left for the scan, so only loops and memory need the list.
  void mark(u32 index) {
    if (std::exchange(live_[index], 1) == 0 && index >= cursor_)
      pending_.push_back(index);
  }

  void mark(Value value) {
    if (value.isInst())
      mark(value.index());
    else if (value.isObject())
      markWrites(ObjectId{value.index()});
  }

  void markWrites(ObjectId id) {
    const u32 first = structure_.object(id).firstWrite;
    if (!isPrivate(id) || first == none || isRead_[first])
      return;
    isRead_[first] = true;
    for (u32 at = first; at != none; at = structure_.next(at))
      mark(at);
  }

  void markNeedsOf(u32 index) {
    const Inst& inst = body_.insts[index];
    keepPlace(structure_.regionAround(index), index);
    if (inst.op == Op::Result || inst.op == Op::Param) {
      structure_.forEachIncoming(index, [&](Value value) { mark(value); });
      keepPlace(structure_.ownerOf(index), index);
    } else if (inst.op == Op::Loop) {
      markJumpsOutOf(structure_.regionOpenedBy(index));
    } else if (inst.op != Op::Exit && inst.op != Op::Continue) {
      for (const Value operand : body_.operandsOf(inst))
        mark(operand);
      if (accessesObject(inst.op))
        markWrites(inst.object());
    }
  }

  void keepPlace(u32 id, u32 position) {
    if (id != 0)
      mark(structure_.region(id).opener);
    for (u32 outer = id; outer != none && regions_[outer].lastLive < position;
         outer = structure_.region(outer).parent) {
      RegionState& around = regions_[outer];
      around.lastLive = position;
      for (; around.firstDeadExit < position; around.firstDeadExit = structure_.next(around.firstDeadExit))
        mark(around.firstDeadExit);
    }
  }

  /// Every way of ending an iteration decides how often a live loop runs.
  void markJumpsOutOf(u32 loop) {
    for (u32 at = structure_.region(loop).opener; at < structure_.region(loop).end; ++at)
      if (isTerminator(body_.insts[at].op) && structure_.targetOf(body_.insts[at]) <= loop)
        mark(at);
  }

  const Module& module_;
  const Body& body_;
  const Structure& structure_;
  std::vector<u8> live_;
  /// For an object, at the position of its first write.
  std::vector<bool> isRead_;
  std::vector<RegionState> regions_;
  std::vector<u32> pending_;
  u32 cursor_ = 0;
};

/// Moves what is live to the front of the body. Nothing moves backwards, so it works in place.
class Compactor {
public:
  Compactor(const Module& module, Body& body, const Structure& structure)
      : body_(body), structure_(structure), live_(module, body, structure), newIndex_(body.size(), none),
        isExited_(structure.regionCount()) {}

  void run() {
    operands_.resize(body_.operands.size());
    for (u32 index = 0; index < body_.size(); index = visit(index))
      if (nextNote_ != body_.notes.size())
        keepNotesUpTo(index);
    body_.notes.resize(noteCount_);
    body_.insts.resize(size_);
    operands_.resize(operandCount_);
    body_.operands = std::move(operands_);
  }

private:
  void keepNotesUpTo(u32 index) {
    for (; nextNote_ != body_.notes.size() && body_.notes[nextNote_].position <= index; ++nextNote_) {
      DebugNote note = body_.notes[nextNote_];
      if (note.position < endOfDoubt_)
        note = note.inDoubt();
      else if (note.value.isInst())
        note.value = isKept(note.value.index()) ? Value::ofInst(newIndex_[note.value.index()]) : Value();
      note.position = size_;
      if (reachable_ && !note.saysNothing())
        body_.notes[noteCount_++] = note;
    }
  }

  bool isKept(u32 index) const { return newIndex_[index] != none; }

  /// Returns the next instruction to look at.
  u32 visit(u32 index) {
    const Inst inst = body_.insts[index];
    if (inst.op == Op::Else || inst.op == Op::Case || inst.op == Op::End) {
      reachable_ = inst.op != Op::End || isExited_[structure_.regionAround(index)];
      position_ = 0;
      keep(index).immediate = newIndex_[inst.immediate];
    } else if (opensRegion(inst.op) && (!reachable_ || !live_[index])) {
      return skipRegion(structure_.regionOpenedBy(index));
    } else if (reachable_ && isTerminator(inst.op)) {
      keepTerminator(index);
    } else if (reachable_ && live_[index]) {
      if (inst.op == Op::Loop) {
        position_ = 0;
        keepReceived(index, index + 1);
      } else if (inst.op == Op::Param || inst.op == Op::Result) {
        keep(index).immediate = position_++;
      } else {
        keep(index);
      }
    }
    return index + 1;
  }

  /// A dead region that does not reach its End stands for any one of the jumps out of it.
  u32 skipRegion(u32 id) {
    const Structure::RegionInfo& region = structure_.region(id);
    // What its jumps would have skipped now always runs.
    if (reachable_)
      endOfDoubt_ = std::max(endOfDoubt_, structure_.region(std::min(id, region.outermostTarget)).end);
    keepNotesUpTo(region.end);
    for (u32 at = region.opener; reachable_ && region.exitCount == 0; ++at)
      if (isTerminator(body_.insts[at].op) && structure_.targetOf(body_.insts[at]) < id)
        keepTerminator(at);
    return region.end + 1;
  }

  void keepTerminator(u32 index) {
    const Inst inst = body_.insts[index];
    reachable_ = false;
    if (inst.op != Op::Exit && inst.op != Op::Continue) {
      keep(index);
      return;
    }
    const u32 target = structure_.targetOf(inst);
    isExited_[target] = isExited_[target] || inst.op == Op::Exit;
    const u32 firstReceiver = (inst.op == Op::Exit ? structure_.region(target).end : inst.immediate) + 1;
    keepReceived(index, firstReceiver).immediate = newIndex_[inst.immediate];
  }

  Inst& keep(u32 index) {
    return keepOperands(index, [](u32) { return true; });
  }

  /// Keeps only the operands whose Result or Param is live.
  Inst& keepReceived(u32 index, u32 firstReceiver) {
    return keepOperands(index, [&](u32 position) { return live_[firstReceiver + position]; });
  }

  template <class Filter> Inst& keepOperands(u32 index, Filter isWanted) {
    const Values operands = body_.operandsOf(body_.insts[index]);
    Inst& inst = body_.insts[size_] = body_.insts[index];
    Value* const kept = operands_.data() + operandCount_;
    u32 count = 0;
    for (u32 position = 0; position < operands.size(); ++position)
      if (const Value operand = operands[position]; isWanted(position))
        kept[count++] = operand.isInst() ? Value::ofInst(newIndex_[operand.index()]) : operand;
    inst.firstOperand = std::exchange(operandCount_, operandCount_ + count);
    inst.operandCount = count;
    newIndex_[index] = size_++;
    return inst;
  }

  Body& body_;
  const Structure& structure_;
  const Liveness live_;
  std::vector<u32> newIndex_;
  std::vector<bool> isExited_;
  std::vector<Value> operands_;
  u32 size_ = 0, operandCount_ = 0;
  size_t nextNote_ = 0, noteCount_ = 0;
  /// Of the notes before this place, it is no longer known which the source would pass.
  u32 endOfDoubt_ = 0;
  /// Of the next Param or Result.
  u32 position_ = 0;
  bool reachable_ = true;
};

} // namespace

void removeDeadCode(const Module& module, Body& body, const Structure& structure) {
  Compactor(module, body, structure).run();
}

} // namespace dxilc::opt
