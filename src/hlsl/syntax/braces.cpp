#include "hlsl/syntax/braces.h"

#include <algorithm>

namespace dxilc::syntax {
namespace {

/// Each guess takes a pass over the tokens. Any braces that are left are closed at the end.
constexpr u32 mostGuesses = 8;

/// A pair of braces as counting matches them. Positions are among the tokens, with 0 for none.
struct Block {
  size_t open = 0;
  size_t close = 0;
  /// Of the statement or declaration that it is part of, and of the line of its `}`.
  u32 indent = 0;
  u32 closeIndent = 0;
  bool isNamespace = false;
  bool hasIndentedLine = false;
  /// The first statement from which on the text is not indented as part of the block.
  size_t outdent = 0;
  /// Whether braces follow `outdent`, so that it is more than a stray line.
  bool isOutdentSure = false;
  /// The last block within it, and the last before `outdent`. Indices into the blocks, with 0 for none.
  size_t lastChild = 0;
  size_t lastIndentedChild = 0;
  size_t previousSibling = 0;
};

bool startsOnlyStatements(const Token& token) {
  return token.is(If) || token.is(Else) || token.is(For) || token.is(While) || token.is(Do) || token.is(Switch) ||
         token.is(LeftBrace);
}

class BraceMender {
public:
  BraceMender(preprocess::Output& source, size_t start, Diagnostics& diagnostics)
      : tokens_(source.tokens), sources_(*source.sources), start_(start), diagnostics_(diagnostics) {}

  void run() {
    // What the preprocessor could not read may be what is missing at the end.
    const bool mayBeCutShort = diagnostics_.hasErrors();
    for (u32 guess = 0; guess < mostGuesses; ++guess) {
      if (const size_t stray = match(); stray != 0)
        mendStray(stray);
      else if (!closeWhereOutdented())
        break;
    }
    closeAtEnd(mayBeCutShort);
  }

private:
  bool followsStatement(size_t at) const {
    return at == 0 || tokens_[at - 1].is(Semicolon) || tokens_[at - 1].is(LeftBrace) || tokens_[at - 1].is(RightBrace);
  }

  /// Fills `blocks_` and `open_`. Returns one more than the position of a `}` that closes nothing, if it meets one.
  size_t match() {
    blocks_.assign(1, {});
    open_.assign(1, 0);
    u32 lineIndent = 0;
    size_t statement = start_;
    u32 statementIndent = 0;
    for (size_t at = start_; !tokens_[at].is(End); ++at) {
      const Token& token = tokens_[at];
      if (token.startsLine)
        lineIndent = indentationAt(token, sources_);
      if (followsStatement(at)) {
        statement = at;
        statementIndent = lineIndent;
        if (token.startsLine && !token.is(RightBrace) && !token.is(Case) && !token.is(Default) && open_.size() > 1)
          noteLine(blocks_[open_.back()], at, lineIndent);
      }
      if (token.is(LeftBrace)) {
        openBlock({.open = at, .indent = statementIndent, .isNamespace = tokens_[statement].is(Namespace)}, statement);
      } else if (token.is(RightBrace)) {
        if (open_.size() == 1)
          return at + 1;
        Block& block = blocks_[open_.back()];
        block.close = at;
        block.closeIndent = isSupplied(token) ? block.indent : lineIndent;
        open_.pop_back();
      }
    }
    return 0;
  }

  static void noteLine(Block& block, size_t at, u32 indent) {
    if (indent > block.indent && !block.isOutdentSure) {
      block.hasIndentedLine = true;
      block.outdent = 0;
    } else if (block.outdent == 0 && (block.hasIndentedLine || block.indent != 0)) {
      block.outdent = at;
    }
  }

  void openBlock(Block block, size_t statement) {
    Block& parent = blocks_[open_.back()];
    // In text that is not indented at all, only a definition shows that the last one should have ended.
    if (parent.outdent == 0 && !parent.hasIndentedLine && !parent.isNamespace && tokens_[statement].startsLine &&
        tokens_[block.open - (block.open != 0)].is(RightParen) && !startsOnlyStatements(tokens_[statement]))
      parent.outdent = statement;
    parent.isOutdentSure = parent.outdent != 0;
    block.previousSibling = std::exchange(parent.lastChild, blocks_.size());
    // A namespace is often not indented, so there the first suspect stays.
    if (parent.outdent == 0 &&
        !(parent.isNamespace && parent.lastIndentedChild != 0 && blocks_[parent.lastIndentedChild].isOutdentSure))
      parent.lastIndentedChild = blocks_.size();
    open_.push_back(blocks_.size());
    blocks_.push_back(block);
  }

  /// A block that lacks its `}` takes that of the block around it, which takes the next one, and so on outwards.
  const Block& thiefWithin(const Block& unclosed) const {
    const Block* block = &unclosed;
    for (; block->lastIndentedChild != 0; block = &blocks_[block->lastIndentedChild]) {
      const Block& child = blocks_[block->lastIndentedChild];
      const bool closesFurtherOut = child.closeIndent < child.indent;
      const bool closesLate = child.outdent != 0 && child.closeIndent == block->indent;
      if (child.close == 0 || (!closesFurtherOut && !closesLate))
        break;
    }
    return *block;
  }

  /// Where its `}` should be, or 0 if nothing tells.
  size_t endOf(const Block& block) const {
    const size_t end = block.outdent != 0 ? block.outdent : block.close;
    if (block.open == 0 || !tokens_[block.open - 1].is(Equal))
      return end;
    // An initialiser holds no statements.
    for (size_t at = block.open; at != end && !tokens_[at].is(End); ++at)
      if (tokens_[at].is(Semicolon))
        return at;
    return end;
  }

  bool closeWhereOutdented() {
    constexpr size_t deepestTried = 32;
    for (size_t depth = std::min(open_.size(), deepestTried); --depth > 0;) {
      const Block& block = thiefWithin(blocks_[open_[depth]]);
      if (const size_t end = endOf(block); end != 0) {
        reportUnclosed(tokens_[block.open]);
        diagnostics_.note(tokens_[end].loc, "the indentation suggests that its '}}' belongs before this");
        supply(RightBrace, end);
        return true;
      }
    }
    return false;
  }

  void reportUnclosed(const Token& brace) {
    diagnostics_.error(brace.loc, "this '{{' is never closed");
    diagnostics_.damage().add({brace.loc, brace.loc});
  }

  void supply(TokenKind kind, size_t at, size_t count = 1) {
    const Token token{.kind = kind, .isFinal = true, .loc = tokens_[at - 1].loc};
    tokens_.insert(tokens_.begin() + static_cast<std::ptrdiff_t>(at), count, token);
  }

  /// A `}` too many closes its block early, and pushes each later one a level out.
  void mendStray(size_t pastStray) {
    size_t brace = pastStray - 1;
    u32 indent = indentationAt(tokens_[brace], sources_);
    for (size_t index = blocks_[0].lastChild; index != 0;) {
      const Block& block = blocks_[index];
      if (block.closeIndent > block.indent) {
        brace = block.close;
        indent = block.closeIndent;
        index = block.lastChild;
      } else {
        index = block.indent > indent ? block.previousSibling : 0;
      }
    }
    if (const size_t body = bodyClosedBy(brace); body != 0) {
      const SourceLoc head = tokens_[body - 1].loc;
      diagnostics_.error(head, "expected '{{' after this");
      diagnostics_.offerFix({{head, head}, " {", true});
      diagnostics_.note(tokens_[brace].loc, "the indentation suggests that it is closed here");
      diagnostics_.damage().add({head, head});
      return supply(LeftBrace, body);
    }
    reportStray(tokens_[brace]);
    tokens_.erase(tokens_.begin() + static_cast<std::ptrdiff_t>(brace));
  }

  void reportStray(const Token& brace) {
    diagnostics_.error(brace.loc, "this '}}' closes nothing");
    diagnostics_.damage().add({brace.loc, brace.loc});
  }

  /// The first of the lines before a `}` that are indented under a head with no `{`, or 0.
  size_t bodyClosedBy(size_t brace) const {
    const u32 indent = indentationAt(tokens_[brace], sources_);
    size_t head = brace;
    while (head > start_ && (head == brace || !tokens_[head].startsLine || tokens_[head].is(Case) ||
                             tokens_[head].is(Default) || indentationAt(tokens_[head], sources_) > indent))
      --head;
    int parens = 0;
    for (size_t at = head; at < brace && !tokens_[at].is(LeftBrace); ++at) {
      const bool isBetweenWords = at != head && Keywords::isWord(tokens_[at - 1]) && Keywords::isWord(tokens_[at]);
      if (at != head && (parens <= 0 || isBetweenWords) && tokens_[at].startsLine && !tokens_[at].is(Colon))
        return followsStatement(at) ? 0 : at;
      parens += tokens_[at].is(LeftParen) - tokens_[at].is(RightParen);
    }
    return 0;
  }

  /// Also drops each `}` that closes nothing.
  void closeAtEnd(bool isSilent) {
    std::vector<Token> open;
    size_t kept = start_;
    for (const Token& token : std::span(tokens_).subspan(start_)) {
      if (token.is(RightBrace) && open.empty()) {
        reportStray(token);
        continue;
      }
      if (token.is(LeftBrace))
        open.push_back(token);
      else if (token.is(RightBrace))
        open.pop_back();
      tokens_[kept++] = token;
    }
    tokens_.resize(kept);
    if (open.empty())
      return;
    const SourceLoc last = tokens_[kept - 2].loc;
    if (!isSilent) {
      diagnostics_.error(last, "expected '}}' before the end of the file");
      diagnostics_.note(open.back().loc, "this '{{' is never closed");
    }
    diagnostics_.damage().add({last, last});
    supply(RightBrace, kept - 1, open.size());
  }

  std::vector<Token>& tokens_;
  const SourceManager& sources_;
  const size_t start_;
  Diagnostics& diagnostics_;
  /// The first stands for the whole source.
  std::vector<Block> blocks_;
  std::vector<size_t> open_;
};

} // namespace

u32 indentationAt(const Token& token, const SourceManager& sources) {
  constexpr u32 tabWidth = 4;
  constexpr size_t deepest = 200;
  u32 width = 0;
  for (const char c : sources.positionOf(token.loc).lineText.substr(0, deepest)) {
    if (c != ' ' && c != '\t')
      break;
    width += c == ' ' ? 1 : tabWidth - width % tabWidth;
  }
  return width;
}

void mendBraces(preprocess::Output& source, size_t start, Diagnostics& diagnostics) {
  BraceMender(source, start, diagnostics).run();
}

} // namespace dxilc::syntax
