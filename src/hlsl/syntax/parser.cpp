#include "hlsl/syntax/parser.h"

#include "hlsl/syntax/braces.h"
#include "hlsl/syntax/grammar.h"

#include <limits>

namespace dxilc::syntax {

void Parser::parseRest(preprocess::Output& source, Diagnostics& diagnostics) {
  parse(std::numeric_limits<size_t>::max(), source, diagnostics);
}

void Parser::parseUpTo(u32 limit, preprocess::Output& source, Diagnostics& diagnostics) {
  size_t stop = position_;
  int braces = 0;
  for (size_t next = position_ + 1; next + lookahead <= limit; ++next) {
    const Token& last = source.tokens[next - 1];
    braces += last.is(LeftBrace) - last.is(RightBrace);
    if (braces == 0 && (last.is(Semicolon) || (last.is(RightBrace) && source.tokens[next].startsLine)))
      stop = next;
  }
  parse(stop, source, diagnostics);
}

bool Parser::facesStrayBrace(const preprocess::Output& source) const {
  int braces = 0;
  for (const Token& token : std::span(source.tokens).subspan(position_))
    braces += token.is(LeftBrace) - token.is(RightBrace);
  return braces < 0;
}

void Parser::parse(size_t stop, preprocess::Output& source, Diagnostics& diagnostics) {
  const Keywords keywords(symbols_, options_.language);
  if (keywords.mark(std::span(source.tokens).subspan(position_)) != 0)
    mendBraces(source, position_, diagnostics);
  scopes_.admitNewSymbols();
  Grammar grammar(source, options_, keywords, scopes_, symbols_, arena_, diagnostics);
  position_ = grammar.parseGlobals(position_, stop, decls_);
  end_ = source.tokens[position_].loc;
}

u32 Grammar::parseGlobals(size_t start, size_t stop, std::vector<const Decl*>& all) {
  DeclList decls;
  try {
    for (next_ += start; static_cast<size_t>(next_ - first_) < stop && !at(End);)
      if (at(RightBrace))
        diagnostics_.error(take().loc, "this '}}' closes nothing");
      else
        parseOrRecover([&] { parseAttributedDeclaration(decls, Place::Global); });
  } catch (const CompileAborted&) {
    // The declarations so far may hold errors that come earlier than the parser's.
    next_ = last_;
  }
  all.insert(all.end(), decls.begin(), decls.end());
  return static_cast<u32>(next_ - first_);
}

void Grammar::failTooDeep() {
  diagnostics_.fatal(next_->loc, "the source is nested more than {} deep", maxNestingDepth);
}

} // namespace dxilc::syntax
