#include "hlsl/lower/core/derivatives.h"

namespace dxilc::lower {
namespace {

/// A longer array is a table, which would have to be copied to scratch memory to be indexed.
constexpr u32 maxArraySlotsReadAhead = 16;

std::vector<bool> findDerivativeTakers(const sema::Program& program) {
  std::vector<std::vector<u32>> callers(program.functions.size());
  std::vector<u32> pending;
  for (const sema::Function* function : program.functions) {
    for (const sema::Function* callee : function->callees)
      callers[callee->index].push_back(function->index);
    if (function->takesDerivatives)
      pending.push_back(function->index);
  }
  std::vector<bool> takers(program.functions.size());
  while (!pending.empty()) {
    const u32 function = pending.back();
    pending.pop_back();
    if (!takers[function])
      pending.insert(pending.end(), callers[function].begin(), callers[function].end());
    takers[function] = true;
  }
  return takers;
}

} // namespace

const Place* Derivatives::readAhead(Context& context, const Place* place) {
  const Type* type = place->type;
  const u32 slots = context.shapes.slots(type);
  if (slots == 0 || !place->mayDifferByLane())
    return place;
  if (!type->is(TypeKind::Struct)) {
    const bool isTable = type->is(TypeKind::Array) && slots > maxArraySlotsReadAhead;
    return isTable || type->hasObjects() ? place : placeOf(context, type, place->load(context));
  }
  const std::span<const Place*> members = context.arena.array<const Place*>(context.shapes.members(type).size());
  context.spend(members.size());
  for (u32 i = 0; i < members.size(); ++i)
    members[i] = readAhead(context, place->member(context, i));
  return placeOfMembers(context, type, members);
}

bool Derivatives::areTakenIn(const sema::Program& program, const sema::Function& function) {
  if (areTaken_.empty())
    areTaken_ = findDerivativeTakers(program);
  return areTaken_[function.index];
}

} // namespace dxilc::lower
