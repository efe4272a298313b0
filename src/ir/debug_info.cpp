#include "ir/debug_info.h"

#include "ir/module.h"

namespace dxilc::ir {
namespace {

void resolveScopesIn(DebugInfo& debug, Function& function) {
  Body& body = function.body;
  const auto first = std::ranges::find(body.notes, DebugNote::EnterScope, &DebugNote::kind);
  if (first != body.notes.end() && debug[LocationId{first->subject}].inlinedAt == LocationId::None)
    function.scope = debug[LocationId{first->subject}].scope;
  if (function.scope == ScopeId::None && function.loc != SourceLoc::None && body.size() != 0)
    function.scope = debug.add(Scope{.loc = function.loc, .name = function.name});
  Location around{.scope = function.scope};
  const auto resolve = [&](SourceLoc loc) {
    // Passing arguments and results is the caller's work.
    const bool isCallers = around.inlinedAt != LocationId::None && debug[around.inlinedAt].loc == loc;
    const Location location = isCallers ? debug[around.inlinedAt] : Location{loc, around.scope, around.inlinedAt};
    const bool isOutermost = location.scope == function.scope && location.inlinedAt == LocationId::None;
    return isOutermost || loc == SourceLoc::None ? loc : debug.numberOf(location);
  };
  auto note = body.notes.begin();
  for (u32 index = 0; index < body.size(); ++index) {
    for (; note != body.notes.end() && note->position <= index; ++note) {
      if (note->kind == DebugNote::EnterScope)
        around = debug[LocationId{note->subject}];
      else if (note->kind == DebugNote::Step)
        note->subject = static_cast<u32>(resolve(note->loc()));
    }
    body.insts[index].loc = resolve(body.insts[index].loc);
  }
  std::erase_if(body.notes, [](const DebugNote& each) { return each.kind == DebugNote::EnterScope; });
}

} // namespace

u32 Home::size() const {
  u32 product = 1;
  for (const Dimension& dimension : dimensions)
    product *= dimension.count;
  return product;
}

u32 Home::slotOf(u32 element) const {
  u32 slot = firstSlot;
  for (const Dimension& dimension : dimensions) {
    slot += element % dimension.count * dimension.stride;
    element /= dimension.count;
  }
  return slot;
}

ScopeId DebugInfo::functionOf(ScopeId scope) const {
  while ((*this)[scope].parent != ScopeId::None)
    scope = (*this)[scope].parent;
  return scope;
}

SourceLoc DebugInfo::numberOf(const Location& location) {
  if (locations.size() >= ~firstLocation_)
    return location.loc;
  if (locations.empty() || locations.back() != location)
    locations.push_back(location);
  return SourceLoc{firstLocation_ + static_cast<u32>(locations.size() - 1)};
}

void resolveScopes(Module& module) {
  for (Function& function : module.functions)
    resolveScopesIn(*module.debug, function);
}

} // namespace dxilc::ir
