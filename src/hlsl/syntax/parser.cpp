#include "hlsl/syntax/parser.h"

#include "hlsl/syntax/grammar.h"

namespace dxilc::syntax {

TranslationUnit parse(preprocess::Output source, const ParseOptions& options, SymbolTable& symbols, Arena& arena,
                      Diagnostics& diagnostics) {
  const Keywords keywords(symbols, options.language);
  keywords.mark(source.tokens);
  return Grammar(source, options, keywords, symbols, arena, diagnostics).parseUnit();
}

TranslationUnit Grammar::parseUnit() {
  DeclList decls;
  try {
    for (parseDeclarations(decls, Place::Global); !at(End); parseDeclarations(decls, Place::Global))
      diagnostics_.error(take().loc, "this '}}' closes nothing");
  } catch (const CompileAborted&) {
    // The declarations so far may hold errors that come earlier than the parser's.
  }
  return {arena_.copy(decls), next_->loc};
}

void Grammar::failTooDeep() {
  diagnostics_.fatal(next_->loc, "the source is nested more than {} deep", maxNestingDepth);
}

} // namespace dxilc::syntax
