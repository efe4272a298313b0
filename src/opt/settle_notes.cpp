#include "base/hash_map.h"
#include "opt/passes.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

class NoteSettler {
public:
  NoteSettler(const Module& module, Body& body, const Structure& structure)
      : module_(module), body_(body), structure_(structure), lastExits_(structure.regionCount()) {
    for (u32 id = 1; id < structure.regionCount(); ++id)
      for (u32 exit = structure.region(id).firstExit; exit != none; exit = structure.next(exit))
        lastExits_[id] = exit;
  }

  void run(bool isOptimized) {
    settleHomes();
    for (DebugNote& note : body_.notes) {
      if (module_.constants.isUndef(note.value) ||
          (note.value.isInst() && !dominates(note.value.index(), note.position)))
        note.value = {};
      if (note.kind == DebugNote::Merged && !note.value && !isOptimized)
        note = note.inDoubt();
    }
    std::erase_if(body_.notes, [](const DebugNote& note) { return note.saysNothing(); });
    if (isOptimized || module_.target.isVulkan())
      leaveBareJumps();
    dropOverwritten();
    dropRepeated();
  }

private:
  /// Whether what is at or just before an instruction always runs before another, in the same iteration of its loop.
  bool dominates(u32 first, u32 second) const {
    u32 until = structure_.endOfArm(first);
    // The outermost region that a later arm may jump to, past `first`.
    u32 bypassed = none;
    for (u32 id = structure_.regionAround(first); id != 0 && second > until; id = structure_.region(id).parent) {
      const Structure::RegionInfo& region = structure_.region(id);
      if (body_.insts[region.opener].op == Op::Loop || id >= bypassed || second <= region.end ||
          region.exitCount == 0 || region.firstExit < first || lastExits_[id] > until)
        return false;
      if (until != region.end)
        bypassed = std::min(bypassed, region.outermostTarget);
      until = structure_.endOfArm(region.opener);
    }
    return first <= second && second <= until;
  }

  static u64 pieceOf(const Home& home, u32 element) {
    return DebugNote{0, DebugNote::Assigned, static_cast<u32>(home.instance), home.slotOf(element)}.piece();
  }

  /// The notes of what was stored are needless if the memory is still there, and wrong if they miss a store.
  void settleHomes() {
    const DebugInfo& debug = *module_.debug;
    const auto isInMemory = [&](const Home& home) { return structure_.object(home.object).ordinal != none; };
    HashMap<ObjectId, bool> missesStores;
    for (const DebugNote& note : body_.notes)
      if (note.kind == DebugNote::WriteHome)
        missesStores[debug[note.home()].object] = true;
    HashMap<HomeId, bool> isDone;
    HashMap<u64, bool> isUnwanted;
    for (const DebugNote& note : body_.notes) {
      if (note.kind != DebugNote::EnterHome || !isDone.try_emplace(note.home()).second)
        continue;
      const Home& home = debug[note.home()];
      if (home.size() <= mostSlotsNoted && (isInMemory(home) || missesStores.contains(home.object)))
        for (u32 element = 0, size = home.size(); element < size; ++element)
          isUnwanted[pieceOf(home, element)] = true;
    }
    inheritStoredValues();
    std::erase_if(body_.notes, [&](const DebugNote& note) {
      return note.givesValue()
                 ? isUnwanted.contains(note.piece())
                 : note.isOfHome() && (note.kind != DebugNote::EnterHome || !isInMemory(debug[note.home()]));
    });
  }

  /// A variable that enters memory which has gone starts with the values of the first one there.
  void inheritStoredValues() {
    const DebugInfo& debug = *module_.debug;
    HashMap<u64, u32> lastPositions;
    for (const DebugNote& note : body_.notes)
      if (note.givesValue())
        lastPositions[note.piece()] = note.position;
    HashMap<ObjectId, const Home*> owners;
    HashMap<u64, DebugNote> latest;
    const auto valueAt = [&](u64 piece, u32 position) {
      const auto found = latest.find(piece);
      if (found == latest.end() || !dominates(found->second.position, position))
        return Value();
      const bool isInSameLoop = structure_.loopAround(found->second.position) == structure_.loopAround(position);
      return isInSameLoop || lastPositions.at(piece) <= position ? found->second.value : Value();
    };
    for (const DebugNote& note : std::exchange(body_.notes, {})) {
      body_.notes.push_back(note);
      if (note.givesValue())
        latest[note.piece()] = note;
      const Home* home = note.kind == DebugNote::EnterHome ? &debug[note.home()] : nullptr;
      if (!home || module_[home->object].count > mostSlotsNoted || structure_.object(home->object).ordinal != none)
        continue;
      const Home& owner = *owners.try_emplace(home->object, home).first->second;
      for (u32 element = 0, size = home->size(); element < size; ++element) {
        const u32 theirs = home->firstElement + element - owner.firstElement;
        const bool isOwned = &owner != home && theirs < owner.size();
        body_.notes.push_back({note.position, DebugNote::Assigned, static_cast<u32>(home->instance),
                               home->slotOf(element),
                               isOwned ? valueAt(pieceOf(owner, theirs), note.position) : Value()});
      }
    }
  }

  /// The jump that is all the code between two branches or joins around a position, or `none`.
  u32 bareJumpAt(u32 position) const {
    const auto isNoCode = [&](u32 at) { return body_.insts[at].op == Op::Declare || body_.insts[at].op == Op::Block; };
    u32 begin = position, end = position;
    while (begin != 0 && isNoCode(begin - 1))
      --begin;
    while (isNoCode(end))
      ++end;
    const Op before = begin == 0 ? Op::Nop : body_.insts[begin - 1].op, jump = body_.insts[end].op;
    const bool startsRun =
        before == Op::If || before == Op::Else || before == Op::Case || before == Op::End || before == Op::Result;
    return startsRun && (jump == Op::Exit || jump == Op::Continue) ? end : none;
  }

  /// A back end may give a bare jump no block. Its notes go ahead of those at its target, in doubt if others go there.
  void leaveBareJumps() {
    HashMap<u32, std::vector<DebugNote>> arriving;
    std::vector<DebugNote> kept, looped;
    const auto place = [&](DebugNote note, u32 jump) {
      if (jump == none)
        return kept.push_back(note);
      const u32 id = structure_.targetOf(body_.insts[jump]), opener = structure_.region(id).opener;
      const bool continues = body_.insts[jump].op == Op::Continue;
      note.position = continues ? opener + 1 + body_.insts[opener].operandCount : structure_.after(id);
      if (continues || structure_.region(id).exitCount > 1 ||
          (note.value.isInst() && !dominates(note.value.index(), note.position)))
        note = note.inDoubt();
      if (!note.saysNothing() && (!continues || note.givesValue()))
        (continues ? looped : arriving[note.position]).push_back(note);
    };
    auto next = body_.notes.begin();
    for (u32 at = 0, jump = none; at < body_.size(); ++at) {
      std::vector<DebugNote> here;
      if (const auto found = arriving.find(at); found != arriving.end())
        here = std::move(found->second);
      for (; next != body_.notes.end() && next->position == at; ++next)
        here.push_back(*next);
      if (!here.empty() && (jump == none || jump < at))
        jump = bareJumpAt(at);
      for (const DebugNote& note : here)
        place(note, jump);
    }
    looped.insert(looped.end(), kept.begin(), kept.end());
    std::ranges::stable_sort(looped, {}, &DebugNote::position);
    body_.notes = std::move(looped);
  }

  /// Of the notes of a slot with no code or step between them, only the last can be seen.
  void dropOverwritten() {
    HashMap<u64, u32> groups;
    std::vector<DebugNote> kept;
    u32 group = 0, position = none;
    for (; !body_.notes.empty(); body_.notes.pop_back()) {
      const DebugNote& note = body_.notes.back();
      group += std::exchange(position, note.position) != note.position || note.kind == DebugNote::Step;
      if (!note.givesValue() || std::exchange(groups[note.piece()], group) != group)
        kept.push_back(note);
    }
    body_.notes.assign(kept.rbegin(), kept.rend());
  }

  void dropRepeated() {
    HashMap<u64, DebugNote> latest;
    std::erase_if(body_.notes, [&](const DebugNote& note) {
      if (!note.givesValue())
        return false;
      const auto [found, isFirst] = latest.try_emplace(note.piece(), note);
      const DebugNote& last = found->second;
      const u32 loop = structure_.loopAround(note.position);
      if (isFirst)
        return !note.value && loop == 0;
      if (last.value == note.value && structure_.loopAround(last.position) == loop &&
          dominates(last.position, note.position))
        return true;
      found->second = note;
      return false;
    });
  }

  const Module& module_;
  Body& body_;
  const Structure& structure_;
  /// By region.
  std::vector<u32> lastExits_;
};

} // namespace

void settleNotes(const Module& module, Body& body, bool isOptimized) {
  if (body.notes.empty())
    return;
  Structure structure;
  structure.analyse(module, body);
  NoteSettler(module, body, structure).run(isOptimized);
}

} // namespace dxilc::opt
