// A jump out of a sealed region exits it with a flag and its own values, and a test after the region makes the jump:
//
//     region { ... Exit region (undef, true, x) ... Exit region (r, false, undef) }   If flag { jump x }
//
// The values that the region defines for later code may dominate that no more, and so pass through variables.

#include "opt/constructs.h"
#include "opt/passes.h"
#include "opt/splicer.h"
#include "opt/tangles.h"

#include <algorithm>
#include <array>
#include <map>

namespace dxilc::opt {
namespace {

class Sealer {
public:
  Sealer(Module& module, Body& body, const Structure& structure, std::span<const Tangle> tangles)
      : structure_(structure), tangles_(tangles), splicer_(module, body), source_(splicer_.source()),
        builder_(splicer_.builder()), usableUntil_(source_.size(), none), variables_(source_.size()) {}

  void run() {
    for (u32 at = 0; at < source_.size(); ++at)
      if (const Inst& inst = source_.insts[at]; inst.op == Op::Extract && source_.operand(inst, 0).isInst())
        extracts_.emplace(source_.operand(inst, 0).index(), at);
    for (u32 at = 0; at < source_.size(); ++at) {
      splicer_.moveTo(at);
      visit(at);
    }
  }

private:
  using ValueList = SmallVector<Value>;

  void visit(u32 at) {
    const Inst& inst = source_.insts[at];
    if (!tangles_.empty() && structure_.region(tangles_[0].region).opener == at) {
      seals_.push_back(&tangles_[0]);
      tangles_ = tangles_.subspan(1);
    }
    if (isJump(inst))
      jump(inst, operandsAt(inst, at));
    else if (usableUntil_[at] == none)
      define(at, sealEndAround(at));
    const Op next = at + 1 < source_.size() ? source_.insts[at + 1].op : Op::Nop;
    if (next == Op::Result || next == Op::Param)
      return;
    if (!seals_.empty() && at >= structure_.region(seals_.back()->region).end)
      closeSeal();
    else
      saveValues();
  }

  void closeSeal() {
    const Tangle& tangle = *seals_.back();
    seals_.pop_back();
    const Structure::RegionInfo& region = structure_.region(tangle.region);
    const u32 firstResult = builder_.body().size();
    u32 position = resultCountOf(region);
    for (const Value value : relayedValues(tangle, nullptr, {}))
      builder_.append(Op::Result, builder_.typeOf(value), position++, {});
    saveValues();

    for (u32 result = firstResult; const u32& at : tangle.jumps) {
      const Value flag = Value::ofInst(result++);
      ValueList values;
      while (values.size() < source_.insts[at].operandCount)
        values.push_back(Value::ofInst(result++));
      const bool isOnlyWay = region.exitCount == 0 && &at == &tangle.jumps.back();
      const Value test = isOnlyWay ? Value() : builder_.make(Op::If, {}, 0, {flag});
      jump(source_.insts[at], values);
      if (test)
        splicer_.endTest(test);
    }
  }

  u32 resultCountOf(const Structure::RegionInfo& region) const {
    return region.firstExit == none ? 0 : source_.insts[region.firstExit].operandCount;
  }

  /// For each place that the region is left for, a flag and a jump's values. All but those of `taken` are blank.
  ValueList relayedValues(const Tangle& tangle, const Inst* taken, const ValueList& values) {
    ValueList all;
    for (const u32 at : tangle.jumps) {
      const Inst& inst = source_.insts[at];
      const bool isTaken = taken != nullptr && placeOf(structure_, *taken) == placeOf(structure_, inst);
      all.push_back(builder_.boolean(isTaken));
      for (u32 i = 0; i < inst.operandCount; ++i)
        all.push_back(isTaken ? values[i]
                              : builder_.undef(builder_.module().typeOf(source_, source_.operand(inst, i))));
    }
    return all;
  }

  /// Whether a jump from within a region goes to its end.
  bool catches(const Tangle& tangle, const Inst& inst) const {
    const u32 place = placeOf(structure_, inst);
    return place == 2 * tangle.region ||
           std::ranges::any_of(tangle.jumps, [&](u32 at) { return placeOf(structure_, source_.insts[at]) == place; });
  }

  void jump(const Inst& inst, const ValueList& values) {
    const auto seal =
        std::ranges::find_if(seals_.rbegin(), seals_.rend(), [&](const Tangle* open) { return catches(*open, inst); });
    if (seal == seals_.rend()) {
      builder_.append(inst.op, {}, inst.op == Op::Return ? 0 : splicer_[Value::ofInst(inst.immediate)].index(),
                      asSpan(values));
      return;
    }
    const Tangle& tangle = **seal;
    const Structure::RegionInfo& region = structure_.region(tangle.region);
    ValueList all = structure_.targetOf(inst) == tangle.region ? values : ValueList();
    while (all.size() < resultCountOf(region))
      all.push_back(builder_.undef(source_.insts[region.end + 1 + all.size()].type));
    const ValueList relayed = relayedValues(tangle, &inst, values);
    all.insert(all.end(), relayed.begin(), relayed.end());
    builder_.append(Op::Exit, {}, splicer_[Value::ofInst(region.opener)].index(), asSpan(all));
  }

  u32 sealEndAround(u32 at) const {
    const auto around = std::find_if(seals_.rbegin(), seals_.rend(),
                                     [&](const Tangle* seal) { return structure_.region(seal->region).end > at; });
    return around == seals_.rend() ? source_.size() : structure_.region((*around)->region).end;
  }

  /// No variable can hold a tuple, so its parts are taken at once.
  void define(u32 at, u32 usableUntil) {
    const Inst& inst = source_.insts[at];
    const ValueList operands = operandsAt(inst, at);
    Body& body = builder_.body();
    std::ranges::copy(operands, body.operandsOf(body[splicer_.copy(at)]).begin());
    usableUntil_[at] = usableUntil;
    if (structure_.lastUse(at) <= usableUntil)
      return;
    if (inst.type != Scalar::Tuple)
      return unsaved_.push_back(at);
    const auto [first, last] = extracts_.equal_range(at);
    for (auto extract = first; extract != last; ++extract)
      define(extract->second, usableUntil);
  }

  void saveValues() {
    for (const u32 at : unsaved_) {
      const Value value = splicer_[Value::ofInst(at)];
      const Inst inst = builder_.body()[value];
      if (inst.op == Op::Handle)
        variables_[at] = {variableOf(builder_.body().operand(inst, 0)), variableOf(builder_.body().operand(inst, 1))};
      else
        variables_[at] = {variableOf(value)};
    }
    unsaved_.clear();
  }

  ValueList operandsAt(const Inst& inst, u32 user) {
    ValueList values;
    for (const Value operand : source_.operandsOf(inst))
      values.push_back(valueAt(operand, user));
    return values;
  }

  Value valueAt(Value old, u32 user) {
    if (!old.isInst() || user <= usableUntil_[old.index()] || source_[old].type == Scalar::Tuple)
      return splicer_[old];
    const std::array<ObjectId, 2>& variables = variables_[old.index()];
    const Value first = load(variables[0]);
    return source_[old].op == Op::Handle ? builder_.handle(first, load(variables[1])) : first;
  }

  ObjectId variableOf(Value value) {
    const ObjectId variable = builder_.declare({.storage = Storage::Local, .element = builder_.typeOf(value)});
    builder_.store(variable, builder_.int32(0), value);
    return variable;
  }

  Value load(ObjectId variable) { return builder_.load(variable, builder_.int32(0)); }

  const Structure& structure_;
  /// Those that have not been reached.
  std::span<const Tangle> tangles_;
  Splicer splicer_;
  const Body& source_;
  Builder& builder_;
  /// Those that are open, from the outermost.
  std::vector<const Tangle*> seals_;
  /// For each instruction that is copied, the end of the innermost seal around it.
  std::vector<u32> usableUntil_;
  /// For each value that is used past that. A handle has its range and its index, and is made again.
  std::vector<std::array<ObjectId, 2>> variables_;
  std::vector<u32> unsaved_;
  /// From each tuple to the Extracts of it.
  std::multimap<u32, u32> extracts_;
};

/// Whether later code uses a value of the region that no phi can carry, such as a node record.
bool lendsObject(const Body& body, const Structure& structure, const Structure::RegionInfo& region) {
  for (u32 at = region.opener; at < region.end; ++at)
    if (const Inst& inst = body.insts[at]; structure.lastUse(at) > region.end && inst.type.width() == 0 &&
                                           inst.type != Scalar::Tuple && inst.op != Op::Handle)
      return true;
  return false;
}

} // namespace

bool sealMultiLevelJumps(Module& module, Function& function, const Structure& structure, Diagnostics& diagnostics) {
  const std::optional<std::vector<Tangle>> tangles = findMultiLevelJumps(function.body, structure);
  if (!tangles)
    diagnostics.fatal(function.loc,
                      "too many jumps leave nested loops and switches, which SPIR-V leaves one at a time");
  if (!tangles->empty())
    Sealer(module, function.body, structure, *tangles).run();
  return !tangles->empty();
}

bool sealTangles(Module& module, Body& body, const Structure& structure) {
  std::vector<Tangle> tangles = findTangles(body, structure);
  std::erase_if(tangles,
                [&](const Tangle& tangle) { return lendsObject(body, structure, structure.region(tangle.region)); });
  if (!tangles.empty())
    Sealer(module, body, structure, tangles).run();
  return !tangles.empty();
}

} // namespace dxilc::opt
