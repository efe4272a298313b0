#include "base/hash_map.h"
#include "opt/passes.h"
#include "opt/splicer.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

/// Equal reads, of which none dominates another.
struct Repeats {
  u32 first = none, last = none;
  /// The read that serves them all goes before this instruction.
  u32 place = none;
};

bool readsFixedConstant(const Module& module, const Body& body, const Inst& inst) {
  if (inst.op != Op::CBufferLoadLegacy && inst.op != Op::Read)
    return false;
  const Values operands = body.operandsOf(inst);
  const Resource* buffer = resourceBehind(module, body, operands[0]);
  return buffer && buffer->resourceClass == ops::ResourceClass::CBuffer &&
         std::ranges::all_of(operands.subspan(1), &Value::isConstant);
}

bool areEqualReads(const Body& body, const Inst& a, const Inst& b) {
  return a.immediate == b.immediate && a.type == b.type && std::ranges::equal(body.operandsOf(a), body.operandsOf(b));
}

u64 hashOfRead(const Body& body, const Inst& read) {
  u64 hash = read.immediate;
  for (const Value operand : body.operandsOf(read))
    hash = (hash ^ operand.bits()) * 0x9E3779B97F4A7C15;
  return hash;
}

u32 placeBeforeAll(const Structure& structure, const Repeats& repeats) {
  u32 place = repeats.first;
  while (structure.endOfArm(place) < repeats.last)
    place = structure.region(structure.regionAround(place)).opener;
  return place;
}

using FieldsByRead = HashMap<u32, SmallVector<u32, 4>>;

/// Lets the first Extract of each field of a hoisted read serve the others, and lists those.
FieldsByRead shareFields(Body& body, std::vector<u32>& servedBy) {
  FieldsByRead fields;
  for (u32 at = 0; at < body.size(); ++at) {
    const Inst& inst = body.insts[at];
    const u32 read = inst.op == Op::Extract ? servedBy[body.operand(inst, 0).index()] : none;
    if (read == none)
      continue;
    body.operandsOf(inst)[0] = Value::ofInst(read);
    SmallVector<u32, 4>& known = fields[read];
    const auto same = std::find_if(known.begin(), known.end(),
                                   [&](u32 field) { return areEqualReads(body, body.insts[field], inst); });
    servedBy[at] = same != known.end() ? *same : known.emplace_back(at);
  }
  return fields;
}

} // namespace

bool hoistRepeatedConstants(Module& module, Body& body, const Structure& structure) {
  // The reads share a handle that dominates them all, so the buffer is in use on every path to the new place.
  HashMap<u64, Repeats> byHash;
  std::vector<std::pair<u32, u32>> laterAndFirst;
  for (u32 at = 0; at < body.size(); ++at) {
    const Inst& inst = body.insts[at];
    if (!readsFixedConstant(module, body, inst))
      continue;
    const auto [found, isNew] = byHash.try_emplace(hashOfRead(body, inst), Repeats{at});
    if (Repeats& repeats = found->second; !isNew && areEqualReads(body, body.insts[repeats.first], inst)) {
      repeats.last = at;
      laterAndFirst.emplace_back(at, repeats.first);
    }
  }
  if (laterAndFirst.empty())
    return false;

  std::vector<Repeats> hoisted;
  for (const auto& [hash, repeats] : byHash)
    if (repeats.last != none)
      hoisted.push_back({repeats.first, repeats.last, placeBeforeAll(structure, repeats)});
  std::erase_if(hoisted,
                [&](const Repeats& each) { return body.operand(body.insts[each.first], 0).index() > each.place; });
  std::ranges::sort(hoisted, {}, [](const Repeats& each) { return std::pair(each.place, each.first); });

  std::vector<u32> servedBy(body.size(), none);
  for (const Repeats& each : hoisted)
    servedBy[each.first] = each.first;
  for (const auto& [later, first] : laterAndFirst)
    servedBy[later] = servedBy[first];
  const FieldsByRead fields = shareFields(body, servedBy);

  Splicer splicer(module, body);
  auto next = hoisted.begin();
  for (u32 at = 0; at < servedBy.size(); ++at) {
    for (; next != hoisted.end() && next->place == at; ++next) {
      splicer.copy(next->first);
      if (const auto found = fields.find(next->first); found != fields.end())
        for (const u32 field : found->second)
          splicer.copy(field);
    }
    if (servedBy[at] != none)
      splicer.replace(at, splicer[Value::ofInst(servedBy[at])]);
    else
      splicer.copy(at);
  }
  return true;
}

} // namespace dxilc::opt
