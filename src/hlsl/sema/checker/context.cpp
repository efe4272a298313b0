#include "hlsl/sema/checker/context.h"

namespace dxilc::sema {

Context::Context(Findings&& findings, Program& program, Arenas& arenas, const Options& options, SymbolTable& symbols,
                 Diagnostics& diagnostics)
    : Findings(std::move(findings)), program(program), arena(arenas.entities), nodes(arenas.nodes),
      types(program.types), options(options), symbols(symbols), userDiagnostics(diagnostics),
      autoWord(symbols.intern("auto")) {
  // The checker adds only a few names of its own.
  if (meanings.capacity() < symbols.size())
    meanings.reserve(symbols.size() + symbols.size() / 8 + 64);
  meanings.resize(symbols.size());
  if (!globalScope)
    globalScope = makeScope(ScopeKind::Namespace, nullptr, "");
  at.body = &outsideFunctions;
  at.scope = globalScope;
  at.diagnostics = &diagnostics;
}

Symbol Context::intern(std::string_view name) {
  const Symbol symbol = symbols.intern(name);
  meanings.resize(symbols.size());
  return symbol;
}

Scope* Context::makeScope(ScopeKind kind, Scope* parent, std::string_view name) {
  steps += stepsPerDeclaration;
  Scope* scope = arena.make<Scope>(kind, scopeCount++, parent, name);
  if (parent)
    scope->placeIn(parent);
  return scope;
}

Scope* Context::makeView(Scope* parent) {
  Scope* view = makeScope(ScopeKind::View, parent, "");
  view->horizon = std::min(at.scope->horizon, declarationCount);
  view->memberHorizon = declarationCount;
  // An explicit specialisation of a member of an instance is no template.
  view->isSubstituted &= at.scope->isSubstituted;
  return view;
}

void Context::refuseNesting(SourceLoc loc) const {
  userDiagnostics.fatal(loc, "the code nests more than {} levels deep", maxExpressionDepth);
}

void Context::refuseWork(SourceLoc loc) const {
  userDiagnostics.fatal(loc, "the code takes more than {} steps to check", maxSteps);
}

} // namespace dxilc::sema
