#include "hlsl/sema/check.h"

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/stages/stages.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {

struct Checker::State {
  Options options;
  SymbolTable& symbols;
  Arenas& arenas;
  Program program{.types = TypeTable(arenas.entities), .rowMajorByDefault = options.rowMajorByDefault};
  Findings findings;
  size_t checkedCount = 0;

  Context resume(Diagnostics& diagnostics) {
    return {std::move(findings), program, arenas, options, symbols, diagnostics};
  }
};

Checker::Checker(const Options& options, SymbolTable& symbols, Arenas& arenas, Observer* observer)
    : state_(new State{options, symbols, arenas}) {
  state_->findings.observer = observer;
}
Checker::Checker(const Checker& other) : state_(std::make_unique<State>(*other.state_)) {}
Checker::Checker(Checker&& other) noexcept = default;
Checker::~Checker() = default;

void Checker::checkDeclarations(std::span<const syntax::Decl* const> decls, Diagnostics& diagnostics) {
  Context cx = state_->resume(diagnostics);
  for (const syntax::Decl* decl : decls.subspan(std::exchange(state_->checkedCount, decls.size())))
    checkDeclaration(cx, *decl);
  state_->findings = std::move(static_cast<Findings&>(cx));
}

const Program& Checker::finish(SourceLoc end, const EntryOptions& entry, Diagnostics& diagnostics) {
  Context cx = state_->resume(diagnostics);
  cx.entry = entry;
  instantiatePendingBodies(cx);
  if (cx.observer)
    cx.observer->finished(cx);
  if (!diagnostics.hasErrors())
    checkEntryPoints(cx, end);
  if (!diagnostics.hasErrors())
    stages::checkShaders(cx);
  return state_->program;
}

} // namespace dxilc::sema
