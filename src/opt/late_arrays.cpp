#include "opt/passes.h"
#include "opt/splicer.h"

#include <algorithm>
#include <bit>

namespace dxilc::opt {
namespace {

/// All the elements of an array are live together where it is copied.
constexpr u32 largestDelayed = 64;

struct ArrayUse {
  u32 declaration = none;
  u32 firstVaryingAccess = none;
  /// Before this instruction, the array is `early`.
  u32 handover = none;
  ObjectId early = ObjectId::None;
  u32 earlyAccesses = 0;
  u64 storedEarly = 0;
};

/// The last place that comes before an array's first varying access and all that follow, and runs no more often than
/// its Declare.
u32 findHandover(const Body& body, const Structure& structure, const ArrayUse& use, u32 lastAccess) {
  u32 place = use.firstVaryingAccess;
  for (u32 id = structure.regionAround(place); id != 0 && structure.region(id).opener > use.declaration;
       id = structure.region(id).parent) {
    const Structure::RegionInfo& region = structure.region(id);
    if (body.insts[region.opener].op == Op::Loop || structure.endOfArm(place) < lastAccess)
      place = region.opener;
  }
  return structure.endOfArm(place) < lastAccess ? none : place;
}

bool mayBeDelayed(const Object& object, const Structure::ObjectInfo& info) {
  return object.storage == Storage::Local && !object.record && object.count <= largestDelayed && !info.escapes &&
         info.hasVaryingIndex;
}

/// Gives a handover only if some early access would go: a load, or a store that repeats.
ArrayUse studyArray(const Module& module, const Body& body, const Structure& structure, Values accesses) {
  ArrayUse use;
  for (const Value access : accesses) {
    const Inst& inst = body[access];
    if (inst.op == Op::Declare && std::exchange(use.declaration, access.index()) != none)
      return {};
    if (inst.op != Op::Declare && !body.operandsOf(inst).back().isConstant())
      use.firstVaryingAccess = std::min(use.firstVaryingAccess, access.index());
  }
  const u32 handover = findHandover(body, structure, use, accesses.back().index());
  for (const Value access : accesses) {
    const Inst& inst = body[access];
    if (handover == none || access.index() >= handover || inst.op == Op::Declare)
      continue;
    const u64 element = module.constants[body.operandsOf(inst).back()].bits;
    ++use.earlyAccesses;
    use.storedEarly |= inst.op == Op::Store && element < module[inst.object()].count ? u64{1} << element : 0;
  }
  use.handover = use.earlyAccesses > static_cast<u32>(std::popcount(use.storedEarly)) ? handover : none;
  return use;
}

} // namespace

bool delayArrays(Module& module, Body& body, const Structure& structure) {
  const auto isCandidate = [&](ObjectId id) { return mayBeDelayed(module[id], structure.object(id)); };
  if (std::ranges::none_of(structure.accessedObjects(), isCandidate))
    return false;
  std::vector<std::vector<Value>> accesses(structure.accessedObjects().size());
  for (u32 at = 0; at < body.size(); ++at)
    if (const Inst& inst = body.insts[at]; accessesObject(inst.op) && isCandidate(inst.object()))
      accesses[structure.object(inst.object()).ordinal].push_back(Value::ofInst(at));

  std::vector<std::pair<ArrayUse, ObjectId>> delayed;
  for (const ObjectId id : structure.accessedObjects()) {
    const std::vector<Value>& own = accesses[structure.object(id).ordinal];
    ArrayUse use = own.empty() ? ArrayUse() : studyArray(module, body, structure, own);
    if (use.handover == none)
      continue;
    use.early = module.add(Object(module[id]));
    for (const Value access : own)
      if (access.index() < use.handover)
        body.insts[access.index()].immediate = static_cast<u32>(use.early);
    delayed.emplace_back(use, id);
  }
  if (delayed.empty())
    return false;

  std::ranges::stable_sort(delayed, {}, [](const auto& array) { return array.first.handover; });
  Splicer splicer(module, body);
  Builder& builder = splicer.builder();
  auto next = delayed.begin();
  for (u32 at = 0; at < splicer.source().size(); ++at) {
    for (; next != delayed.end() && next->first.handover == at; ++next) {
      const auto& [use, id] = *next;
      builder.make(Op::Declare, {}, static_cast<u32>(id), {});
      for (u32 element = 0; element < module[id].count; ++element)
        if ((use.storedEarly >> element & 1) != 0)
          builder.store(id, builder.int32(element), builder.load(use.early, builder.int32(element)));
    }
    splicer.copy(at);
  }
  return true;
}

} // namespace dxilc::opt
