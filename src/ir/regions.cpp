#include "ir/regions.h"

#include <algorithm>
#include <cassert>

namespace dxilc::ir {

Region RegionBuilder::open(Op kind, Value selector, Hint hint, Values operands) {
  if (depth_ == frames_.size())
    frames_.emplace_back();
  Frame& frame = frames_[depth_];
  frame.kind = kind;
  frame.selector = selector;
  frame.tookArm = frame.hasLastArm = false;
  frame.opener = frame.firstExitOwner = frame.firstLoopLeft = nowhere;
  frame.exits.clear();
  if (reachable_)
    frame.opener =
        (selector.isConstant() ? append(Op::Block, {}, 0, {}) : append(kind, {}, static_cast<u32>(hint), operands))
            .index();
  return Region{depth_++};
}

Region RegionBuilder::beginBlock() { return open(Op::Block, {}, {}, {}); }

Region RegionBuilder::beginLoop(Hint hint, Values initial) {
  const Region loop = open(Op::Loop, {}, hint, initial);
  for (u32 position = 0; reachable_ && position < initial.size(); ++position)
    append(Op::Param, typeOf(initial[position]), position, {});
  return loop;
}

Value RegionBuilder::param(Region loop, u32 position) const {
  const u32 opener = frames_[static_cast<u32>(loop)].opener;
  return opener == nowhere ? constants().undef(Scalar::I32) : Value::ofInst(opener + 1 + position);
}

Region RegionBuilder::beginIf(Value condition, Hint hint) {
  const Region region = open(Op::If, condition, hint, {&condition, 1});
  if (condition.isConstant())
    innermost().tookArm = reachable_ = reachable_ && constants()[condition].bits != 0;
  return region;
}

void RegionBuilder::beginElse() {
  innermost().hasLastArm = true;
  beginArm(Op::Else, {}, true);
}

Region RegionBuilder::beginSwitch(Value selector, Hint hint) {
  const Region region = open(Op::Switch, selector, hint, {&selector, 1});
  reachable_ = false;
  return region;
}

void RegionBuilder::beginCase(Values labels) {
  assert(!labels.empty() && !innermost().hasLastArm);
  beginArm(Op::Case, labels, std::find(labels.begin(), labels.end(), innermost().selector) != labels.end());
}

void RegionBuilder::beginDefault() {
  innermost().hasLastArm = true;
  beginArm(Op::Case, {}, true);
}

void RegionBuilder::beginArm(Op marker, Values labels, bool matchesSelector) {
  closeArm();
  Frame& frame = innermost();
  if (frame.opener == nowhere)
    return;
  if (frame.selector.isConstant()) {
    reachable_ = matchesSelector && !frame.tookArm;
    frame.tookArm |= reachable_;
    return;
  }
  hideFrom(frame.opener);
  reachable_ = true;
  append(marker, {}, frame.opener, labels);
}

void RegionBuilder::closeArm() {
  if (innermost().kind == Op::Loop)
    continueLoop(Region{depth_ - 1});
  else
    exit(Region{depth_ - 1});
}

void RegionBuilder::terminate(Op op, u32 immediate, Values operands) {
  if (reachable_)
    append(op, {}, immediate, operands);
  reachable_ = false;
}

void RegionBuilder::exit(Region region, Values results) {
  if (!reachable_)
    return;
  Frame& frame = frames_[static_cast<u32>(region)];
  frame.firstExitOwner = std::min(frame.firstExitOwner, body_.size());
  for (u32 depth = static_cast<u32>(region); depth < depth_; ++depth) {
    const u32 opener = frames_[depth].opener;
    const Op op = body_.insts[opener].op;
    if (op != Op::Block)
      frame.firstExitOwner = std::min(frame.firstExitOwner, opener);
    if (op == Op::Loop) {
      frame.firstLoopLeft = std::min(frame.firstLoopLeft, opener);
      break;
    }
  }
  frame.exits.push_back(body_.size());
  terminate(Op::Exit, frame.opener, results);
}

void RegionBuilder::continueLoop(Region loop, Values next) {
  terminate(Op::Continue, frames_[static_cast<u32>(loop)].opener, next);
}

void RegionBuilder::ret(Value result) { terminate(Op::Return, 0, {&result, result ? 1U : 0U}); }

void RegionBuilder::unreachable() { terminate(Op::Unreachable, 0, {}); }

void RegionBuilder::addResult(Values values) {
  assert(!reachable_ && values.size() == innermost().exits.size());
  incoming_.insert(incoming_.end(), values.begin(), values.end());
}

Values RegionBuilder::end() {
  if (!innermost().hasLastArm && innermost().kind == Op::If)
    beginElse();
  if (!innermost().hasLastArm && innermost().kind == Op::Switch)
    beginDefault();
  closeArm();

  const Frame& frame = frames_[--depth_];
  results_.clear();
  if (frame.opener == nowhere)
    return {};
  reachable_ = !frame.exits.empty();
  if (reachable_)
    gatherIncoming(frame);

  const bool flowsOut = frame.exits.size() == 1 && frame.exits[0] + 1 == body_.size() && frame.kind != Op::Loop;
  if (body_.insts[frame.opener].op == Op::Block && (flowsOut || frame.exits.empty())) {
    dissolve(frame);
  } else {
    if (!flowsOut)
      hideFrom(frame.exits.empty() ? frame.opener : frame.firstExitOwner);
    append(Op::End, {}, frame.opener, {});
    mergeResults(frame);
  }
  incoming_.clear();
  return results_;
}

/// Puts the exits' own operands ahead of the added results.
void RegionBuilder::gatherIncoming(const Frame& frame) {
  const size_t exitCount = frame.exits.size();
  incoming_.insert(incoming_.begin(), body_.insts[frame.exits[0]].operandCount * exitCount, Value());
  for (size_t exit = 0; exit < exitCount; ++exit) {
    const Values operands = body_.operandsOf(body_.insts[frame.exits[exit]]);
    assert(operands.size() == body_.insts[frame.exits[0]].operandCount);
    for (size_t position = 0; position < operands.size(); ++position)
      incoming_[position * exitCount + exit] = operands[position];
  }
}

void RegionBuilder::dissolve(const Frame& block) {
  if (!block.exits.empty())
    body_.insts.pop_back();
  if (block.opener + 1 == body_.size())
    body_.insts.pop_back();
  else
    body_.insts[block.opener].op = Op::Nop;
  for (auto note = body_.notes.rbegin(); note != body_.notes.rend() && note->position > body_.size(); ++note)
    note->position = body_.size();
  results_ = incoming_;
}

/// The one value that every exit gives, if it can be used after the region.
Value RegionBuilder::commonValue(const Frame& frame, Values incoming) const {
  Value common;
  bool sawUndef = false;
  for (const Value value : incoming) {
    if (constants().isUndef(value))
      sawUndef = true;
    else if (common && common != value)
      return {};
    else
      common = value;
  }
  if (!common.isInst())
    return common ? common : incoming[0];
  return common.index() < frame.firstLoopLeft && (!sawUndef || isAvailable(common)) ? common : Value();
}

void RegionBuilder::mergeResults(const Frame& frame) {
  const size_t exitCount = frame.exits.size();
  const u32 firstResult = body_.size();
  // The columns that need a Result move to the front. Only the latest are searched for a twin, to stay linear.
  constexpr u32 twinWindow = 16;
  const auto column = [&](size_t position) { return std::span(incoming_).subspan(position * exitCount, exitCount); };
  u32 kept = 0;
  for (size_t position = 0; position * exitCount < incoming_.size(); ++position) {
    const Values incoming = column(position);
    Value result = commonValue(frame, incoming);
    for (u32 twin = kept - std::min(kept, twinWindow); !result && twin < kept; ++twin)
      if (std::equal(incoming.begin(), incoming.end(), column(twin).begin()))
        result = Value::ofInst(firstResult + twin);
    if (!result) {
      result = append(Op::Result, typeOf(incoming[0]), kept, {});
      if (kept != position)
        std::copy(incoming.begin(), incoming.end(), column(kept).begin());
      ++kept;
    }
    results_.push_back(result);
  }
  for (size_t exit = 0; exit < exitCount; ++exit) {
    Inst& inst = body_.insts[frame.exits[exit]];
    inst.firstOperand = static_cast<u32>(body_.operands.size());
    inst.operandCount = kept;
    for (u32 position = 0; position < kept; ++position)
      body_.operands.push_back(column(position)[exit]);
  }
}

void RegionBuilder::hideFrom(u32 position) {
  while (!hidden_.empty() && hidden_.back().end >= position) {
    position = std::min(position, hidden_.back().begin);
    hidden_.pop_back();
  }
  hidden_.push_back({position, body_.size()});
}

void RegionBuilder::enterScope(ScopeId scope, LocationId inlinedAt) {
  const LocationId location = module_.debug->add(Location{SourceLoc::None, scope, inlinedAt});
  body_.notes.push_back({body_.size(), DebugNote::EnterScope, static_cast<u32>(location)});
}

bool RegionBuilder::isAvailable(Value value) const {
  if (!value.isInst())
    return true;
  const auto range = std::partition_point(hidden_.begin(), hidden_.end(),
                                          [&](const Range& hidden) { return hidden.end <= value.index(); });
  return range == hidden_.end() || value.index() < range->begin;
}

} // namespace dxilc::ir
