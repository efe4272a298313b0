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

} // namespace

std::string suggestAmong(std::string_view name, std::span<const std::string_view> candidates) {
  return didYouMean(closestSpelling(name, candidates));
}

Suggestion suggestName(Context& cx, Symbol symbol, Scope* scope, Wanted wanted) {
  // Each suggestion looks at every name of the source.
  constexpr u32 mostSuggestions = 20;
  if (cx.at.diagnostics != &cx.userDiagnostics || cx.userDiagnostics.errorCount() >= mostSuggestions)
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
