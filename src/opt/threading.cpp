#include "base/small_vector.h"
#include "opt/outcome.h"
#include "opt/passes.h"
#include "opt/splicer.h"

#include <algorithm>
#include <array>

namespace dxilc::opt {
namespace {

/// A region whose Result decides the If that follows it. It becomes three Blocks, with the arms between their Ends:
///
///     Block(done)  Block(second)  Block(first)  region  If (Exit first; Exit second)  End  arm  End  arm  End
///
/// The region's Results pass through each Block that leads to a use of them.
struct Junction {
  const Structure::RegionInfo* region;
  const Structure::RegionInfo* branch;
  u32 resultCount;
  /// Whether an exit is left that does not know which arm follows.
  bool isStillTested;
  /// The new openers, in the order of the arms, then `done`.
  std::array<u32, 3> blocks{};
};

/// Whether the If's condition holds after an Exit of the region, if its constants tell.
std::optional<bool> outcomeAfter(const Module& module, const Body& body, const Junction& junction, const Inst& exit) {
  const Value condition = body.operand(body.insts[junction.branch->opener], 0);
  return outcomeOf(module, body, condition, junction.region->end + 1, body.operandsOf(exit));
}

class JunctionFinder {
public:
  JunctionFinder(const Module& module, const Body& body, const Structure& structure)
      : module_(module), body_(body), structure_(structure) {}

  /// In the order of their regions. No If is both the region of one and the branch of another.
  std::vector<Junction> run() {
    std::vector<Junction> found;
    std::vector<bool> isBranch(structure_.regionCount());
    for (u32 id = 1; id < structure_.regionCount(); ++id) {
      const std::optional<Junction> junction = isBranch[id] ? std::nullopt : match(id);
      if (junction && !needsLanesToMeet(*junction)) {
        found.push_back(*junction);
        isBranch[structure_.regionOpenedBy(junction->branch->opener)] = true;
      }
    }
    return found;
  }

private:
  std::optional<Junction> match(u32 id) const {
    const Structure::RegionInfo& region = structure_.region(id);
    const u32 test = structure_.after(id), resultCount = test - region.end - 1;
    if (resultCount == 0)
      return std::nullopt;
    const u32 opener = body_.insts[test].op == Op::Compare ? test + 1 : test;
    if (body_.insts[opener].op != Op::If || !body_.operand(body_.insts[opener], 0).isInst() ||
        (opener != test &&
         (structure_.lastUse(test) != opener || body_.operand(body_.insts[opener], 0).index() != test)))
      return std::nullopt;
    Junction junction{&region, &structure_.region(structure_.regionOpenedBy(opener)), resultCount, false};
    // Uses past the If cost a phi each, unless only one arm gets there.
    const u32 usesEnd = junction.branch->exitCount == 1 ? structure_.endOfArm(opener) : junction.branch->end;
    for (u32 result = region.end + 1; result < test; ++result)
      if (structure_.lastUse(result) > usesEnd)
        return std::nullopt;
    std::array<u32, 2> arrivals{};
    for (u32 exit = region.firstExit; exit != none; exit = structure_.next(exit))
      if (const std::optional<bool> outcome = outcomeAfter(module_, body_, junction, body_.insts[exit]))
        ++arrivals[!*outcome];
      else
        junction.isStillTested = true;
    const int knownArms = (arrivals[0] != 0) + (arrivals[1] != 0);
    if (knownArms < (junction.isStillTested ? 1 : 2) || makesTangle(junction, arrivals))
      return std::nullopt;
    return junction;
  }

  /// Paths would join at the code of one arm, which the other passes over. Sealing that would bring the test back.
  bool makesTangle(const Junction& junction, std::array<u32, 2> arrivals) const {
    const u32 starts[] = {junction.branch->opener + 1, junction.branch->firstMarker + 1};
    const auto isJoin = [&](u32 arm) {
      return arrivals[arm] + junction.isStillTested > 1 && !isTerminator(body_.insts[starts[arm]].op);
    };
    return junction.branch->exitCount > 1 && (isJoin(0) || isJoin(1));
  }

  /// A driver need not bring lanes together again at a block that they reach by different edges, and may also skip.
  bool needsLanesToMeet(const Junction& junction) {
    if (sensitiveBefore_.empty()) {
      sensitiveBefore_.push_back(0);
      for (const Inst& inst : body_.insts)
        sensitiveBefore_.push_back(sensitiveBefore_.back() + dependsOnOtherLanes(inst.op));
    }
    const u32 id = structure_.regionOpenedBy(junction.branch->opener);
    const u32 end = structure_.region(std::min(id, junction.branch->outermostTarget)).end;
    return sensitiveBefore_[end] != sensitiveBefore_[junction.region->opener];
  }

  const Module& module_;
  const Body& body_;
  const Structure& structure_;
  /// How many instructions before each one depend on other lanes.
  std::vector<u32> sensitiveBefore_;
};

class Threader {
public:
  Threader(Module& module, Body& body, std::vector<Junction> junctions)
      : splicer_(module, body), source_(splicer_.source()), builder_(splicer_.builder()),
        junctions_(std::move(junctions)), junctionAt_(source_.size()) {
    for (Junction& junction : junctions_)
      junctionAt_[junction.region->opener] = junctionAt_[junction.branch->opener] = &junction;
  }

  void run() {
    for (u32 at = 0; at < source_.size(); ++at) {
      const Inst& inst = source_.insts[at];
      const bool namesRegion = inst.op == Op::Else || inst.op == Op::End || inst.op == Op::Exit;
      const u32 opener = namesRegion ? inst.immediate : at;
      Junction* junction = junctionAt_[opener];
      splicer_.moveTo(at);
      if (junction == nullptr)
        splicer_.copy(at);
      else
        at = opener == junction->region->opener ? visitRegion(at, *junction) : visitBranch(at, *junction);
    }
  }

private:
  using ValueList = SmallVector<Value>;
  static constexpr u32 firstArm = 0, secondArm = 1, done = 2;

  /// These two return the last instruction that they have dealt with.
  u32 visitRegion(u32 at, Junction& junction) {
    const Inst& inst = source_.insts[at];
    if (opensRegion(inst.op))
      for (const u32 block : {done, secondArm, firstArm})
        junction.blocks[block] = builder_.append(Op::Block, {}, 0, {}).index();
    const std::optional<bool> outcome =
        inst.op == Op::Exit ? outcomeAfter(builder_.module(), source_, junction, inst) : std::nullopt;
    if (outcome)
      exit(junction.blocks[*outcome ? firstArm : secondArm], splicer_.operandsOf(inst));
    else
      splicer_.copy(at);
    return inst.op == Op::End && !junction.isStillTested ? junction.branch->opener - 1 : at;
  }

  u32 visitBranch(u32 at, const Junction& junction) {
    const Inst& inst = source_.insts[at];
    if (inst.op == Op::Exit) {
      ValueList values = splicer_.operandsOf(inst);
      const ValueList results = resultsOf(junction);
      values.insert(values.end(), results.begin(), results.end());
      exit(junction.blocks[done], values);
      return at;
    }
    if (inst.op == Op::If && junction.isStillTested)
      chooseArm(at, junction);
    builder_.append(Op::End, {},
                    junction.blocks[inst.op == Op::If     ? firstArm
                                    : inst.op == Op::Else ? secondArm
                                                          : done],
                    {});
    if (inst.op == Op::End && junction.branch->exitCount == 0)
      return at;
    const u32 ownResults = inst.op == Op::End ? source_.insts[junction.branch->firstExit].operandCount : 0;
    for (u32 position = 0; position < ownResults; ++position)
      splicer_.copy(at + 1 + position);
    for (u32 position = 0; position < junction.resultCount; ++position) {
      const u32 result = junction.region->end + 1 + position;
      splicer_.replace(result, builder_.append(Op::Result, source_.insts[result].type, ownResults + position, {}));
    }
    return at + ownResults;
  }

  void chooseArm(u32 opener, const Junction& junction) {
    const u32 branch = splicer_.copy(opener).index();
    exit(junction.blocks[firstArm], resultsOf(junction));
    builder_.append(Op::Else, {}, branch, {});
    exit(junction.blocks[secondArm], resultsOf(junction));
    builder_.append(Op::End, {}, branch, {});
  }

  void exit(u32 block, const ValueList& values) { builder_.append(Op::Exit, {}, block, asSpan(values)); }

  ValueList resultsOf(const Junction& junction) const {
    ValueList list;
    for (u32 position = 0; position < junction.resultCount; ++position)
      list.push_back(splicer_[Value::ofInst(junction.region->end + 1 + position)]);
    return list;
  }

  Splicer splicer_;
  const Body& source_;
  Builder& builder_;
  std::vector<Junction> junctions_;
  /// By the position of an opener.
  std::vector<Junction*> junctionAt_;
};

} // namespace

bool threadJumps(Module& module, Body& body, const Structure& structure) {
  std::vector<Junction> junctions = JunctionFinder(module, body, structure).run();
  if (junctions.empty())
    return false;
  Threader(module, body, std::move(junctions)).run();
  return true;
}

} // namespace dxilc::opt
