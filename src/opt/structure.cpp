#include "opt/structure.h"

#include "base/hash_map.h"

#include <algorithm>
#include <utility>

namespace dxilc::opt {
namespace {

constexpr u32 mostResultsForEachInstruction = 16;

} // namespace

std::vector<bool> findWhatFeedsOtherLanes(const Body& body) {
  std::vector<bool> feeds(body.size());
  for (u32 at = body.size(); at-- > 0;)
    if (feeds[at] || dependsOnOtherLanes(body.insts[at].op))
      for (const Value operand : body.operandsOf(body.insts[at]))
        if (operand.isInst())
          feeds[operand.index()] = true;
  return feeds;
}

const Resource* resourceBehind(const Module& module, const Body& body, Value handle) {
  if (!handle.isInst() || body[handle].op != Op::Handle)
    return nullptr;
  const u64 range = module.constants.bitsOf(body.operand(body[handle], 0)).value_or(none);
  return range < module.resources.size() ? &module.resources[range] : nullptr;
}

void Structure::analyseFlow(const Module& module, const Body& body) {
  module_ = &module;
  body_ = &body;
  for (const ObjectId id : accessed_)
    objects_[static_cast<u32>(id)] = {};
  accessed_.clear();
  objects_.resize(module.objects.size());
  nodes_.resize(body.size());
  regions_.assign(1, {.end = body.size(), .firstMarker = body.size()});
  scanForwards();
  linkBackwards();
}

void Structure::analyse(const Module& module, const Body& body) {
  analyseFlow(module, body);
  countUses();
  for (const RegionInfo& region : std::span(regions_).subspan(1))
    if (region.exitCount > mostResultsForEachInstruction)
      spareWideMerge(region);
}

/// Each exit of a region gives a value for each element that the region sets. If many cases each set a variable of
/// their own, that is quadratic.
void Structure::spareWideMerge(const RegionInfo& region) {
  constexpr u64 alwaysAffordable = 1U << 16;
  HashMap<u32, u32> storesByObject;
  u64 elements = 0;
  for (u32 at = region.opener; at < region.end; ++at) {
    const Inst& inst = body_->insts[at];
    if (inst.op == Op::Store && object(inst.object()).firstAccess < region.opener && isPromotable(inst.object()) &&
        (*module_)[inst.object()].element.width() != 0)
      elements += ++storesByObject[inst.immediate] <= (*module_)[inst.object()].count;
  }
  const u64 affordable = std::max(alwaysAffordable, u64{mostResultsForEachInstruction} * (region.end - region.opener));
  if (elements * region.exitCount > affordable)
    for (const auto& [id, stores] : storesByObject)
      objects_[id].staysInMemory = true;
}

Structure::ObjectInfo& Structure::noteAccess(ObjectId id, u32 index) {
  ObjectInfo& info = objects_[static_cast<u32>(id)];
  if (info.firstAccess == none) {
    info.ordinal = static_cast<u32>(accessed_.size());
    accessed_.push_back(id);
  }
  info.firstAccess = std::min(info.firstAccess, index);
  info.lastAccess = std::max(info.lastAccess, index);
  return info;
}

void Structure::scanForwards() {
  u32 current = 0;
  u32 arm = none;
  u32 lastClosed = none;
  for (u32 index = 0; index < body_->size(); ++index) {
    const Inst& inst = body_->insts[index];
    nodes_[index] = {current, arm, none, 0, 0};
    if (inst.op < Op::Declare)
      continue;

    if (accessesObject(inst.op)) {
      const Values operands = body_->operandsOf(inst);
      ObjectInfo& object = noteAccess(inst.object(), index);
      if (!operands.empty() && !operands.back().isConstant()) {
        const u32 loop = regions_[current].loop;
        object.hasVaryingIndex = true;
        object.variesInRolledLoop |= loop != 0 && body_->insts[regions_[loop].opener].hint() == Hint::NoUnroll;
      }
      if (inst.op != Op::Load)
        chained_.push_back(index);
    } else if (opensRegion(inst.op)) {
      regions_.push_back(
          {.opener = index, .parent = current, .loop = inst.op == Op::Loop ? regionCount() : regions_[current].loop});
      current = nodes_[index].link = regionCount() - 1;
      arm = none;
    } else if (isTerminator(inst.op)) {
      regions_[current].outermostTarget = std::min(regions_[current].outermostTarget, targetOf(inst));
      chained_.push_back(index);
    } else if (inst.op == Op::Else || inst.op == Op::Case) {
      chained_.push_back(index);
      arm = index;
    } else if (inst.op == Op::End) {
      RegionInfo& closed = regions_[current];
      closed.firstMarker = closed.end = index;
      arm = nodes_[closed.opener].arm;
      lastClosed = std::exchange(current, closed.parent);
      regions_[current].outermostTarget = std::min(regions_[current].outermostTarget, closed.outermostTarget);
    } else if (inst.op == Op::Param || inst.op == Op::Result) {
      nodes_[index].link = inst.op == Op::Param ? current : lastClosed;
    }
  }
}

void Structure::countUses() {
  const Body& body = *body_;
  Node* const nodes = nodes_.data();
  for (u32 index = 0, size = body.size(); index < size; ++index)
    for (const Value operand : body.operandsOf(body.insts[index]))
      if (operand.isInst()) {
        ++nodes[operand.index()].uses;
        nodes[operand.index()].lastUse = index;
      } else if (operand.isObject()) {
        noteAccess(ObjectId{operand.index()}, index).escapes = true;
      }
}

void Structure::linkBackwards() {
  for (; !chained_.empty(); chained_.pop_back()) {
    const u32 at = chained_.back();
    const Inst& inst = body_->insts[at];
    u32* head = nullptr;
    if (accessesObject(inst.op)) {
      head = &objects_[inst.immediate].firstWrite;
    } else if (!isTerminator(inst.op)) {
      head = &regions_[regionAround(at)].firstMarker;
    } else if (RegionInfo& target = regions_[targetOf(inst)]; inst.op == Op::Continue) {
      head = &target.firstContinue;
    } else {
      head = &target.firstExit;
      ++target.exitCount;
    }
    nodes_[at].link = std::exchange(*head, at);
  }
}

u32 Structure::after(u32 id) const {
  const RegionInfo& info = regions_[id];
  return info.end + 1 + (info.firstExit == none ? 0 : body_->insts[info.firstExit].operandCount);
}

u32 Structure::endOfArm(u32 index) const {
  const u32 arm = nodes_[index].arm;
  return arm == none ? regions_[regionAround(index)].firstMarker : next(arm);
}

bool Structure::isPromotable(ObjectId id) const {
  // A loop would carry every element of a larger one.
  constexpr u32 largestPromoted = 1U << 16;
  const Object& candidate = (*module_)[id];
  return !object(id).escapes && !object(id).hasVaryingIndex && !object(id).staysInMemory &&
         candidate.storage == Storage::Local && !candidate.record && candidate.count <= largestPromoted;
}

} // namespace dxilc::opt
