#include "hlsl/sema/checker/context.h"

namespace dxilc::sema {

Context::Context(Program& program, const Options& options, SymbolTable& symbols, Diagnostics& diagnostics)
    : program(program), arena(program.arena), types(program.types), options(options), symbols(symbols),
      userDiagnostics(diagnostics), autoWord(symbols.intern("auto")) {
  // The checker adds only a few names of its own.
  meanings.reserve(symbols.size() + 64);
  meanings.resize(symbols.size());
  globalScope = makeScope(ScopeKind::Namespace, nullptr, "");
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
  if (parent) {
    scope->isInTemplate = parent->isInTemplate || kind == ScopeKind::TemplateParameters;
    scope->localsBefore = parent->localsBefore;
  }
  return scope;
}

void Context::refuseNesting(SourceLoc loc) const {
  userDiagnostics.fatal(loc, "the code nests more than {} levels deep", maxExpressionDepth);
}

void Context::refuseWork(SourceLoc loc) const {
  userDiagnostics.fatal(loc, "the code takes more than {} steps to check", maxSteps);
}

} // namespace dxilc::sema
