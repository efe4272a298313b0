#pragma once

#include "ir/module.h"

#include <vector>

namespace dxilc::opt {

using namespace ir;

constexpr u32 none = ~0U;

inline bool isPure(Op op) { return (effectsOf(op) & ~ops::Commutative) == 0; }
/// Whether an operation must keep its place among the accesses to memory.
inline bool ordersMemory(Op op) { return (effectsOf(op) & (ops::Writes | ops::Convergent)) != 0; }
inline bool dependsOnOtherLanes(Op op) { return (effectsOf(op) & (ops::Convergent | ops::Derivative)) != 0; }

/// For each instruction, whether other lanes may read its result. They must compute it even if they skip a branch.
std::vector<bool> findWhatFeedsOtherLanes(const Body& body);

/// The resource of a handle, or null if it is not known.
const Resource* resourceBehind(const Module& module, const Body& body, Value handle);

/// What one scan tells about a body: its tree of regions, and who gives values to whom.
class Structure {
public:
  /// Regions are numbered in the order of their openers. Region 0 is the body itself, which a Return exits.
  struct RegionInfo {
    u32 opener = none;
    u32 end = none;
    /// The Else, the first Case, or the End.
    u32 firstMarker = none;
    u32 parent = none;
    /// Itself or the nearest around it that is a Loop, or else 0.
    u32 loop = 0;
    u32 firstExit = none;
    u32 firstContinue = none;
    u32 exitCount = 0;
    /// The lowest region that a jump inside this one names.
    u32 outermostTarget = none;
  };

  struct ObjectInfo {
    /// Its position in `accessedObjects`. A table for each function of a library must be no longer than that list.
    u32 ordinal = none;
    u32 firstAccess = none;
    u32 lastAccess = 0;
    u32 firstWrite = none;
    /// It is an operand, so a callee or a DXIL operation may read and write it.
    bool escapes = false;
    bool hasVaryingIndex = false;
    /// An index varies in a loop that must stay rolled, so unrolling others will not make values of it.
    bool variesInRolledLoop = false;
    /// As values, it would swell a region that has very many exits.
    bool staysInMemory = false;
  };

  void analyse(const Module& module, const Body& body);
  /// Faster, but finds no uses, and so no object that escapes.
  void analyseFlow(const Module& module, const Body& body);

  u32 regionCount() const { return static_cast<u32>(regions_.size()); }
  const RegionInfo& region(u32 id) const { return regions_[id]; }
  u32 regionOpenedBy(u32 opener) const { return nodes_[opener].link; }
  /// The region that holds an instruction. Markers and Params are in their own region; openers and Results are not.
  u32 regionAround(u32 index) const { return nodes_[index].region; }
  u32 loopAround(u32 index) const { return regions_[regionAround(index)].loop; }
  /// The opener of that loop, or 0 if there is none.
  u32 startOfLoop(u32 index) const { return loopAround(index) == 0 ? 0 : regions_[loopAround(index)].opener; }
  /// The region that a terminator leaves or continues.
  u32 targetOf(const Inst& jump) const {
    return jump.op == Op::Exit || jump.op == Op::Continue ? regionOpenedBy(jump.immediate) : 0;
  }
  /// The region whose value a Result or Param is.
  u32 ownerOf(u32 index) const { return nodes_[index].link; }
  bool isSelfContained(u32 id) const { return regions_[id].outermostTarget >= id; }
  /// The first instruction after a region and its Results.
  u32 after(u32 id) const;

  /// The next of the same chain, or `none`: exits of a region, continues of a loop, markers, writes to an object.
  u32 next(u32 index) const { return nodes_[index].link; }
  u32 useCount(u32 index) const { return nodes_[index].uses; }
  /// Zero if it has no use.
  u32 lastUse(u32 index) const { return nodes_[index].lastUse; }
  /// The Else, Case or End that ends the arm which holds an instruction.
  u32 endOfArm(u32 index) const;

  const ObjectInfo& object(ObjectId id) const { return objects_[static_cast<u32>(id)]; }
  const std::vector<ObjectId>& accessedObjects() const { return accessed_; }
  /// Whether the object can become SSA values.
  bool isPromotable(ObjectId id) const;

  /// Calls `visit` with each instruction whose operands a Result or Param can receive.
  template <class Visit> void forEachGiver(u32 index, Visit visit) const {
    const bool isParam = body_->insts[index].op == Op::Param;
    const RegionInfo& owner = regions_[ownerOf(index)];
    if (isParam)
      visit(body_->insts[owner.opener]);
    for (u32 at = isParam ? owner.firstContinue : owner.firstExit; at != none; at = next(at))
      visit(body_->insts[at]);
  }

  /// Calls `visit` with each value that can arrive at a Result or Param.
  template <class Visit> void forEachIncoming(u32 index, Visit visit) const {
    const u32 position = body_->insts[index].immediate;
    forEachGiver(index, [&](const Inst& giver) { visit(body_->operand(giver, position)); });
  }

  template <class Visit> void forEachStoredValue(ObjectId id, Visit visit) const {
    for (u32 at = object(id).firstWrite; at != none; at = next(at))
      if (body_->insts[at].op == Op::Store)
        visit(body_->operand(body_->insts[at], 0));
  }

private:
  struct Node {
    u32 region;
    /// The Else or Case that starts its arm, if one does.
    u32 arm;
    u32 link;
    u32 uses;
    u32 lastUse;
  };

  void scanForwards();
  void countUses();
  void linkBackwards();
  void spareWideMerge(const RegionInfo& region);
  ObjectInfo& noteAccess(ObjectId id, u32 index);

  const Module* module_ = nullptr;
  const Body* body_ = nullptr;
  std::vector<Node> nodes_;
  std::vector<RegionInfo> regions_;
  std::vector<ObjectInfo> objects_;
  std::vector<ObjectId> accessed_;
  /// The markers, jumps and writes, in order.
  std::vector<u32> chained_;
};

} // namespace dxilc::opt
