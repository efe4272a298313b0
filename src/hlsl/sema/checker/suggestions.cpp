// What a misspelt name may have meant.

#include "base/spelling.h"
#include "hlsl/sema/checker/names.h"

namespace dxilc::sema {
namespace {

/// The objects, and the numeric types that end in the same dimensions as `name`.
void addBuiltinTypes(Context& cx, std::string_view name, std::vector<std::string_view>& candidates) {
  const auto add = [&](std::string_view type) {
    if (makeBuiltinEntity(cx, type))
      candidates.push_back(cx.arena.save(type));
  };
  const std::string dimensions(name.substr(name.find_last_not_of("1234x") + 1));
  for (u32 scalar = 0; scalar < scalarCount; ++scalar)
    add(std::string(nameOf(static_cast<Scalar>(scalar))) + dimensions);
#define OBJECT(kind, ...) add(nameOf(ObjectKind::kind));
#include "hlsl/sema/objects.def"
#undef OBJECT
}

/// Each suggestion looks at every name of the source.
bool maySuggest(const Context& cx) {
  constexpr u32 mostSuggestions = 20;
  return cx.at.diagnostics == &cx.userDiagnostics && cx.userDiagnostics.shownErrorCount() < mostSuggestions;
}

/// Null unless it is a namespace or an enum.
const Scope* namespaceOrEnumOf(const Entity* entity) {
  if (entity && entity->is(EntityKind::Namespace))
    return entity->scope;
  return entity && entity->is(EntityKind::Type) && entity->type->is(TypeKind::Enum) ? entity->type->enumeration->scope
                                                                                    : nullptr;
}

} // namespace

std::string suggestAmong(std::string_view name, std::span<const std::string_view> candidates) {
  return didYouMean(closestSpelling(name, candidates));
}

Suggestion suggestQualifiedName(Context& cx, Symbol symbol, Wanted wanted) {
  if (!maySuggest(cx))
    return {};
  const Scope* home = nullptr;
  u32 earliest = cx.at.scope->horizon;
  const auto lookInto = [&](const Entity* entity) {
    const Scope* scope = namespaceOrEnumOf(entity);
    const Entity* member = scope ? findOwnMember(cx, scope, symbol) : nullptr;
    if (member && member->order < earliest && (wanted == Wanted::Anything || member->isTypeOrNamespace())) {
      home = scope;
      earliest = member->order;
    }
  };
  for (const SymbolMeanings& meanings : cx.meanings)
    lookInto(meanings.global);
  for (const auto& [key, member] : cx.members)
    lookInto(member);
  if (home)
    return {std::string(qualify(cx, home, cx.text(symbol)))};
  const std::string builtin = fmt::format("{}::{}", cx.options.target.isVulkan() ? "vk" : "dx", cx.text(symbol));
  return {makeBuiltinEntity(cx, builtin) ? builtin : ""};
}

Suggestion suggestName(Context& cx, Symbol symbol, Scope* scope, Wanted wanted) {
  if (!maySuggest(cx))
    return {};
  std::vector<std::string_view> candidates;
  for (u32 i = 1; i < cx.meanings.size() && cx.steps < maxSteps; ++i) {
    // The symbols, and their order, may be those of earlier compiles too.
    const Symbol other{i};
    if (cx.meaningsOf(other).hasBeenMet() &&
        (scope ? findMember(cx, scope, other, wanted) : findUnqualified(cx, other, wanted)))
      candidates.push_back(cx.text(other));
  }
  std::ranges::sort(candidates);
  if (!scope && wanted != Wanted::Namespace)
    addBuiltinTypes(cx, cx.text(symbol), candidates);
  if (!scope && wanted == Wanted::Anything)
    for (const std::string_view name : builtinNames(std::nullopt))
      candidates.push_back(name);
  return {std::string(closestSpelling(cx.text(symbol), candidates))};
}

} // namespace dxilc::sema
