#pragma once

#include "hlsl/preprocess/preprocess.h"
#include "hlsl/sema/check.h"
#include "hlsl/syntax/parser.h"

namespace dxilc::driver {

/// Parses and checks one source after another. It keeps checkpoints between declarations, so that it need not read
/// the tokens again with which the last source began.
class FrontEnd {
public:
  FrontEnd(const sema::Options& options, SymbolTable& symbols) : options_(options), symbols_(symbols) {}

  /// How many tokens it can pass over in a source whose first `sameTokens` are those of the last one.
  u32 tokensSaved(u32 sameTokens = ~0U) const;
  /// Prepares for such a source, whose first `sharedTokens` are likely to come again.
  void rewind(u32 sameTokens, u32 sharedTokens);

  syntax::TranslationUnit parse(preprocess::Output source, Diagnostics& diagnostics);
  /// After errors of syntax, it checks what the parser kept. The program lives until the next `rewind`.
  const sema::Program& check(const sema::EntryOptions& entry, Diagnostics& diagnostics);

private:
  struct Parsed {
    syntax::Parser parser;

    Arena::Mark arena;
    std::vector<Diagnostic> warnings;
  };
  struct Checked {
    sema::Checker checker;
    Arena::Image entities;
    Arena::Mark nodes;
    std::vector<Diagnostic> warnings;
  };
  struct Checkpoint {
    Parsed parsed;
    Checked checked;
  };

  bool gainsEnoughAt(u32 tokens) const;

  const sema::Options options_;
  SymbolTable& symbols_;
  Arena syntaxArena_;
  sema::Arenas arenas_;
  const Arena::Mark empty_ = syntaxArena_.mark();
  std::optional<syntax::Parser> parser_;
  std::optional<sema::Checker> checker_;
  /// In the order of their tokens.
  std::vector<Checkpoint> checkpoints_;
  u32 sharedTokens_ = 0;
  /// The first half of the next checkpoint.
  std::optional<Parsed> parsed_;
};

} // namespace dxilc::driver
