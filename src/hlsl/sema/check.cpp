#include "hlsl/sema/check.h"

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/stages/stages.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {

std::unique_ptr<const Program> check(const syntax::TranslationUnit& unit, const Options& options, SymbolTable& symbols,
                                     Diagnostics& diagnostics) {
  auto program = std::make_unique<Program>();
  program->rowMajorByDefault = options.rowMajorByDefault;
  Context cx(*program, options, symbols, diagnostics);
  Body outsideFunctions;
  cx.at.body = &outsideFunctions;
  const u32 errors = diagnostics.errorCount();
  for (const syntax::Decl* decl : unit.decls)
    checkDeclaration(cx, *decl);
  instantiatePendingBodies(cx);
  if (diagnostics.errorCount() == errors)
    checkEntryPoints(cx, unit.end);
  if (diagnostics.errorCount() == errors)
    stages::checkShaders(cx);
  return program;
}

} // namespace dxilc::sema
