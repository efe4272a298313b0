#include "opt/tangles.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

class TangleFinder {
public:
  TangleFinder(const Body& body, const Structure& structure)
      : body_(body), structure_(structure), regions_(structure.regionCount()), keptFor_(2 * regions_.size()) {}

  std::vector<Tangle> run() {
    followJumps();
    // Each way out of a sealed region gives a flag for each place, which a long chain of falling cases makes cubic.
    const size_t mostWork = size_t{16} * body_.size();
    for (u32 at = 0; at < body_.size(); ++at) {
      const Inst& inst = body_.insts[at];
      if (isJump(inst)) {
        noteJump(at);
      } else if (inst.op == Op::End) {
        const u32 id = structure_.regionOpenedBy(inst.immediate);
        close(id);
        if (work_ > mostWork)
          return {};
      }
    }
    std::ranges::stable_sort(tangles_, {}, &Tangle::region);
    return std::move(tangles_);
  }

private:
  struct RegionState {
    /// The jump that follows it directly, and with which its end is one place in the graph.
    u32 forward = none;
    /// Where that leads in the end, or else its own end.
    u32 destination = 0;
    u32 arrivals = 0;
    u32 firstArrival = none;
  };

  /// A jump that has not reached its region yet.
  struct Escape {
    u32 jump;
    /// Where it leaves from. Of several to one place, the last.
    u32 position;
    /// Of the jumps that it stands for.
    u32 count = 1;
  };

  /// The escape that stands for all that leave a region for one place.
  struct Kept {
    u32 region = none, index = 0;
  };

  bool isLoop(u32 id) const { return id != 0 && body_.insts[structure_.region(id).opener].op == Op::Loop; }

  u32 destinationOf(u32 jump) const {
    const u32 place = placeOf(structure_, body_.insts[jump]);
    return place % 2 != 0 ? place : regions_[place / 2].destination;
  }

  void followJumps() {
    for (u32 id = 1; id < regions_.size(); ++id) {
      const u32 next = structure_.after(id);
      const bool forwards = !isLoop(id) && structure_.region(id).exitCount != 0 && isJump(body_.insts[next]);
      regions_[id].forward = forwards ? next : none;
      regions_[id].destination = forwards ? destinationOf(next) : 2 * id;
    }
  }

  void noteJump(u32 at) {
    const Inst& previous = body_.insts[at - std::min(at, 1U)];
    if (previous.op != Op::End && previous.op != Op::Result)
      return addEscape(at);
    const u32 id = previous.op == Op::End ? structure_.regionOpenedBy(previous.immediate) : structure_.ownerOf(at - 1);
    if (regions_[id].forward != at)
      addEscape(at);
  }

  void addEscape(u32 jump) {
    escapes_.push_back({jump, jump});
    if (const u32 place = destinationOf(jump); place % 2 == 0 && regions_[place / 2].arrivals++ == 0)
      regions_[place / 2].firstArrival = jump;
  }

  size_t firstEscapeOf(u32 id) const {
    return std::ranges::lower_bound(escapes_, structure_.region(id).opener, {}, &Escape::position) - escapes_.begin();
  }

  /// The start of the outermost branch in the region that holds a position. What leaves earlier passes over no join.
  u32 forkAround(u32 id, u32 position) const {
    u32 fork = position;
    for (u32 inner = structure_.regionAround(position); inner >= id; inner = structure_.region(inner).parent)
      if (body_.insts[structure_.region(inner).opener].op != Op::Block)
        fork = structure_.region(inner).opener;
    return fork;
  }

  void close(u32 id) {
    const size_t first = firstEscapeOf(id);
    work_ += escapes_.size() - first;
    arrive(id, first);
    const std::span<Escape> leaving = std::span(escapes_).subspan(first);
    if (isLoop(id))
      lastLoop_ = id;
    if (leaving.empty() || !(passesOverJoin(id, leaving.back()) || breaksAfterInnerLoop(id, leaving)))
      return;
    Tangle& tangle = tangles_.emplace_back(Tangle{id});
    size_t ways = structure_.region(id).exitCount;
    for (const Escape& escape : leaving)
      ways += escape.count;
    for (Escape& escape : leaving) {
      work_ += ways * (1 + body_.insts[escape.jump].operandCount);
      escape.count = 1;
      tangle.jumps.push_back(escape.jump);
      escape.position = structure_.region(id).end;
    }
  }

  bool passesOverJoin(u32 id, const Escape& escape) const {
    return isLoop(id) || (regions_[id].arrivals > 1 && escape.position > forkAround(id, regions_[id].firstArrival));
  }

  /// dxil-spirv takes a loop for endless if its only way out is in a branch, after an inner loop.
  bool breaksAfterInnerLoop(u32 id, std::span<const Escape> leaving) const {
    if (lastLoop_ <= id || body_.insts[structure_.region(id).opener].op == Op::Block)
      return false;
    u32 loop = id;
    while (loop != 0 && !isLoop(loop))
      loop = structure_.region(loop).parent;
    return loop != 0 && std::ranges::any_of(leaving, [&](const Escape& escape) {
             return escape.position > structure_.region(lastLoop_).opener && destinationOf(escape.jump) <= 2 * loop;
           });
  }

  /// Drops the escapes that end at a region, or sends them on with its jump, and keeps the last for each place.
  void arrive(u32 id, size_t first) {
    const std::span<Escape> inside = std::span(escapes_).subspan(first);
    for (size_t at = inside.size(); at-- != 0;) {
      Escape& escape = inside[at];
      if (structure_.targetOf(body_.insts[escape.jump]) == id)
        escape = {regions_[id].forward, escape.position};
      if (escape.jump == none)
        continue;
      Kept& kept = keptFor_[placeOf(structure_, body_.insts[escape.jump])];
      if (kept.region == id) {
        inside[kept.index].count += escape.count;
        escape.jump = none;
      } else {
        kept = {id, static_cast<u32>(at)};
      }
    }
    const auto end = std::remove_if(inside.begin(), inside.end(), [](const Escape& each) { return each.jump == none; });
    escapes_.resize(first + (end - inside.begin()));
  }

  const Body& body_;
  const Structure& structure_;
  std::vector<RegionState> regions_;
  /// In the order of their positions.
  std::vector<Escape> escapes_;
  /// For each place.
  std::vector<Kept> keptFor_;
  size_t work_ = 0;
  /// The loop that ended last.
  u32 lastLoop_ = 0;
  std::vector<Tangle> tangles_;
};

} // namespace

std::vector<Tangle> findTangles(const Body& body, const Structure& structure) {
  return structure.regionCount() > 2 ? TangleFinder(body, structure).run() : std::vector<Tangle>();
}

} // namespace dxilc::opt
