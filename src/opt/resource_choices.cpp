#include "opt/resource_choices.h"

#include <algorithm>
#include <utility>

namespace dxilc::opt {
namespace {

/// Each assignment that is followed is one step.
constexpr size_t mostChoiceSteps = 1U << 21, stepsForEachCopy = 8;

} // namespace

size_t ResourceChoices::Hash::operator()(const Ranges& ranges) const {
  size_t hash = 0;
  for (const Value range : ranges)
    boost::hash_combine(hash, range.bits());
  return hash;
}

const Combinations& ResourceChoices::find(const Ranges& ranges, SourceLoc access) {
  access_ = access;
  const Combinations& found = search(ranges, true);
  if (found.empty())
    refuseUnknown();
  spend(found.size() * stepsForEachCopy);
  return found;
}

/// A search that joins the path of an earlier one starts another from there, whose result the next can use in turn.
const Combinations& ResourceChoices::search(const Ranges& start, bool searchesAtJoins) {
  if (const Combinations* known = states_[start].found)
    return *known;
  const u32 current = ++searches_;
  const auto resourceOf = [&](Value range) { return module_.constants.bitsOf(range).value_or(none); };
  Combinations found;
  for (std::vector<Ranges> pending{start}; !pending.empty();) {
    const Ranges ranges = std::move(pending.back());
    pending.pop_back();
    spend(1);
    State& state = states_[ranges];
    const u32 earlier = std::exchange(state.lastSearch, current);
    if (earlier == current)
      continue;
    if (std::ranges::all_of(ranges, &Value::isConstant)) {
      if (std::ranges::all_of(ranges, [&](Value range) { return resourceOf(range) < module_.resources.size(); }))
        found.push_back(ranges);
    } else if (state.found != nullptr || (searchesAtJoins && earlier != 0)) {
      const Combinations& further = search(ranges, false);
      pending.insert(pending.end(), further.begin(), further.end());
    } else {
      stepBack(ranges, pending);
    }
  }
  std::ranges::sort(found, [&](const Ranges& a, const Ranges& b) {
    return std::ranges::lexicographical_compare(a, b, {}, resourceOf, resourceOf);
  });
  // A search within this one may have hidden that a combination was seen.
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return *(states_[start].found = &results_.emplace_back(std::move(found)));
}

/// The latest value goes first, so that all stay within one iteration of any loop.
void ResourceChoices::stepBack(const Ranges& ranges, std::vector<Ranges>& pending) {
  const auto latest =
      std::ranges::max_element(ranges, {}, [](Value range) { return range.isInst() ? range.index() + 1 : 0; });
  const Inst& inst = body_[*latest];
  if (inst.op == Op::Result || inst.op == Op::Param)
    stepThroughJumps(ranges, latest->index(), pending);
  else if (inst.op == Op::Select ||
           (inst.op == Op::ZExt && module_.typeOf(body_, body_.operand(inst, 0)) == Scalar::Bool))
    stepThroughChoice(ranges, body_.operand(inst, 0), pending);
  else if (inst.op == Op::Load && module_[inst.object()].storage <= Storage::Constant)
    stepThroughMemory(ranges, latest - ranges.begin(), pending);
  else
    refuseUnknown();
}

void ResourceChoices::stepThroughChoice(const Ranges& ranges, Value condition, std::vector<Ranges>& pending) {
  for (const bool holds : {true, false}) {
    for (Value& range : pending.emplace_back(ranges)) {
      if (!range.isInst() || (body_[range].op != Op::Select && body_[range].op != Op::ZExt))
        continue;
      if (const Inst& inst = body_[range]; body_.operand(inst, 0) == condition)
        range = inst.op == Op::Select ? body_.operand(inst, holds ? 1 : 2) : module_.constants.ofBits(inst.type, holds);
    }
  }
}

void ResourceChoices::stepThroughJumps(const Ranges& ranges, u32 phi, std::vector<Ranges>& pending) const {
  const Op kind = body_.insts[phi].op;
  const u32 owner = structure_.ownerOf(phi);
  structure_.forEachGiver(phi, [&](const Inst& giver) {
    for (Value& range : pending.emplace_back(ranges))
      if (range.isInst() && body_[range].op == kind && structure_.ownerOf(range.index()) == owner)
        range = body_.operand(giver, body_[range].immediate);
  });
}

/// What memory holds was chosen at another time, and so tells nothing about the other handles.
void ResourceChoices::stepThroughMemory(Ranges ranges, size_t position, std::vector<Ranges>& pending) {
  const Value load = ranges[position];
  const auto follow = [&](Value held) {
    ranges[position] = held;
    pending.push_back(ranges);
  };
  if (ranges.size() > 1) {
    for (const Ranges& alone : search({load}, false))
      follow(alone[0]);
    return;
  }
  structure_.forEachStoredValue(body_[load].object(), follow);
  std::ranges::for_each(module_[body_[load].object()].initializer, follow);
}

void ResourceChoices::spend(size_t steps) {
  if (steps_ += steps; steps_ > mostChoiceSteps)
    diagnostics_.fatal(access_,
                       "choosing among resources at run time takes more than {} steps; index an array of them instead",
                       mostChoiceSteps);
}

void ResourceChoices::refuseUnknown() const {
  diagnostics_.fatal(access_, "local resource is used, but no global resource is known to be assigned to it");
}

} // namespace dxilc::opt
