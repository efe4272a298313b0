#pragma once

#include "base/diagnostics.h"
#include "hlsl/syntax/scopes.h"
#include "hlsl/syntax/tree.h"

namespace dxilc::preprocess {
struct Output;
}

namespace dxilc::syntax {

/// Parses a source, all at once or in steps. A copy can go on with any source whose first `tokensSeen` are the same.
class Parser {
public:
  Parser(const ParseOptions& options, SymbolTable& symbols, Arena& arena)
      : options_(options), symbols_(symbols), arena_(arena), scopes_(symbols, options) {}

  /// After an error, the tree has all that could be made out, and `diagnostics.damage()` says what is in doubt.
  void parseRest(preprocess::Output& source, Diagnostics& diagnostics);
  /// Stops between two declarations, nearly always before it has seen more than `limit` tokens.
  void parseUpTo(u32 limit, preprocess::Output& source, Diagnostics& diagnostics);

  /// Whether the rest has more `}` than `{`. The one too many may then be among what has been read.
  bool facesStrayBrace(const preprocess::Output& source) const;

  u32 tokensSeen() const { return position_ + lookahead; }
  /// What it has read so far.
  TranslationUnit unit() const { return {decls_, end_}; }

private:
  /// How far past the end of a declaration the grammar may look.
  static constexpr u32 lookahead = 2;

  void parse(size_t stop, preprocess::Output& source, Diagnostics& diagnostics);

  ParseOptions options_;
  SymbolTable& symbols_;
  Arena& arena_;
  Scopes scopes_;
  std::vector<const Decl*> decls_;
  u32 position_ = 0;
  SourceLoc end_ = SourceLoc::None;
};

} // namespace dxilc::syntax
