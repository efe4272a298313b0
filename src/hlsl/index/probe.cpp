#include "hlsl/index/probe.h"

#include "base/text.h"
#include "hlsl/index/cursor.h"
#include "hlsl/index/raw_tokens.h"

namespace dxilc::index {
namespace {

class ProbePlanter {
public:
  explicit ProbePlanter(Analysis& analysis) : analysis_(analysis), tokens_(analysis.source.tokens) {}

  Expectation plant() {
    const Symbol word = analysis_.symbols.intern(cursorWord);
    cursor_ = std::ranges::find(tokens_, word, &Token::symbol) - tokens_.begin();
    const bool isFound = cursor_ != tokens_.size();
    if (!isFound)
      tokens_.insert(tokens_.begin() + static_cast<std::ptrdiff_t>(--cursor_), makeWord(cursorWord));
    findStatement();
    const Expectation expectation = isFound ? expectationAtCursor() : Expectation::Unknown;
    const size_t first = isFound ? startOfOperand() : cursor_;

    out_.reserve(tokens_.size() + 16);
    copy(0, statement_.start);
    keepDeclarations();
    out_.push_back(makeWord("_Static_assert"));
    add({LeftParen});
    copy(first, cursor_ + 1);
    add({RightParen, Semicolon});
    copyRest();
    renumber();
    return expectation;
  }

private:
  using Token = preprocess::Token;
  using enum TokenKind;

  struct Statement {
    size_t start = 0;
    /// Parentheses, square brackets and the braces of lists.
    int depth = 0;
    int openLists = 0;
    /// The last that parts two declarators, or 0.
    size_t lastComma = 0;
    bool isEnum = false;
    /// Each `for`, and its first `;`.
    std::vector<std::pair<size_t, size_t>> loops;
    int semicolonsOfLoop = 0;
  };

  std::string_view wordAt(size_t at) const { return analysis_.symbols.text(tokens_[at].symbol); }
  Token makeWord(std::string_view word) const { return {.kind = Identifier, .symbol = analysis_.symbols.intern(word)}; }

  void findStatement() {
    const Symbol forWord = analysis_.symbols.intern("for"), enumWord = analysis_.symbols.intern("enum");
    Statement& s = statement_;
    for (size_t at = 0; at < cursor_; ++at) {
      const Token& token = tokens_[at];
      s.isEnum |= token.symbol == enumWord;
      s.depth += token.is(LeftParen) + token.is(LeftBracket) - token.is(RightParen) - token.is(RightBracket);
      if (token.symbol == forWord) {
        s.loops.emplace_back(at, 0);
        s.semicolonsOfLoop = 2;
      } else if (token.is(Comma) && s.depth == 0 && s.openLists == 0) {
        s.lastComma = at;
      } else if (token.is(Semicolon) && s.depth > 0 && s.semicolonsOfLoop != 0) {
        s.loops.back().second = s.semicolonsOfLoop-- == 2 ? at : s.loops.back().second;
      } else if (token.is(LeftBrace) && (s.isEnum || s.openLists != 0 || (at != 0 && tokens_[at - 1].is(Equal)))) {
        ++s.openLists;
      } else if (token.is(RightBrace) && s.openLists != 0) {
        --s.openLists;
      } else if (token.is(Semicolon) || token.is(LeftBrace) || token.is(RightBrace)) {
        passEndOfStatement(at);
      }
    }
    // A `do` whose `while` may be missing would take its block with it.
    if (statement_.start != 0 && tokens_[statement_.start - 1].is(RightBrace))
      dropDoBefore(lastClosed_);
    for (const size_t brace : openBlocks_)
      dropDoBefore(brace);
  }

  void passEndOfStatement(size_t at) {
    if (tokens_[at].is(LeftBrace)) {
      openBlocks_.push_back(at);
    } else if (tokens_[at].is(RightBrace) && !openBlocks_.empty()) {
      lastClosed_ = openBlocks_.back();
      openBlocks_.pop_back();
    }
    statement_ = {at + 1};
  }

  void dropDoBefore(size_t brace) {
    if (brace != 0 && wordAt(brace - 1) == "do")
      tokens_[brace - 1] = {.kind = Semicolon, .loc = tokens_[brace - 1].loc};
  }

  Expectation expectationAtCursor() const {
    if (cursor_ == statement_.start)
      return Expectation::Name;
    const size_t first = startOfOperand();
    if (first != statement_.start && tokens_[first - 1].is(LeftBracket) && isAttributeAt(first - 1))
      return Expectation::Attribute;
    if (first != cursor_)
      return Expectation::Member;
    if (!tokens_[cursor_ - 1].is(Colon))
      return Expectation::Name;
    for (size_t at = statement_.start; at < cursor_; ++at)
      if (tokens_[at].is(Question) || isAmong(wordAt(at), "case default struct class enum"))
        return Expectation::Name;
    return Expectation::Semantic;
  }

  /// Whether nothing that has elements comes before the bracket.
  bool isAttributeAt(size_t bracket) const {
    size_t at = bracket;
    while (at != statement_.start && tokens_[at - 1].is(RightBracket))
      at = openerOf(at - 1, LeftBracket, RightBracket).value_or(statement_.start);
    return at == statement_.start || !(tokens_[at - 1].is(RightParen) || isOperandWord(at - 1));
  }

  bool isOperandWord(size_t at) const {
    return tokens_[at].is(Number) ||
           (tokens_[at].is(Identifier) && !isAmong(wordAt(at), "return else case do if for while switch"));
  }

  std::optional<size_t> openerOf(size_t closer, TokenKind open, TokenKind close) const {
    int depth = 0;
    for (size_t at = closer + 1; at-- > statement_.start;)
      if ((depth += tokens_[at].is(close) - tokens_[at].is(open)) == 0)
        return at;
    return std::nullopt;
  }

  /// Where the group that ends just before `at` begins: arguments, an index or template arguments.
  std::optional<size_t> groupBefore(size_t at) const {
    if (tokens_[at - 1].is(RightParen))
      return openerOf(at - 1, LeftParen, RightParen);
    if (tokens_[at - 1].is(RightBracket))
      return openerOf(at - 1, LeftBracket, RightBracket);
    const bool mayFollowArguments = tokens_[at].is(ColonColon) || tokens_[at].is(LeftParen);
    return tokens_[at - 1].is(Greater) && mayFollowArguments ? openerOf(at - 1, Less, Greater) : std::nullopt;
  }

  size_t startOfOperand() const {
    size_t at = cursor_;
    while (at != statement_.start && (tokens_[at - 1].is(Period) || tokens_[at - 1].is(ColonColon))) {
      --at;
      for (std::optional<size_t> group; at != statement_.start && (group = groupBefore(at));)
        at = *group;
      if (at == statement_.start || !isOperandWord(at - 1))
        break;
      --at;
    }
    return at;
  }

  /// What the statement has declared so far stays in sight.
  void keepDeclarations() {
    if (statement_.lastComma != 0 && statement_.loops.empty()) {
      copy(statement_.start, statement_.lastComma);
      add({Semicolon});
    }
    for (const auto& [loop, semicolon] : statement_.loops)
      if (semicolon != 0) {
        copy(loop, semicolon + 1);
        add({Semicolon, RightParen});
      }
  }

  /// What follows the statement may hold later members of a struct, and the instances of a template.
  void copyRest() {
    size_t at = cursor_ + 1;
    for (int depth = 0; !tokens_[at].is(End) && !(depth <= 0 && tokens_[at].is(Semicolon)); ++at)
      if ((depth += tokens_[at].is(LeftBrace) - tokens_[at].is(RightBrace)) < -statement_.openLists)
        break;
    size_t open = openBlocks_.size();
    for (; !tokens_[at].is(End); ++at) {
      open += tokens_[at].is(LeftBrace);
      open -= open != 0 && tokens_[at].is(RightBrace);
      out_.push_back(tokens_[at]);
    }
    for (; open != 0; --open)
      add({Semicolon, RightBrace, Semicolon});
    out_.push_back(tokens_.back());
  }

  void copy(size_t first, size_t end) { out_.insert(out_.end(), tokens_.data() + first, tokens_.data() + end); }
  void add(std::initializer_list<TokenKind> kinds) {
    for (const TokenKind kind : kinds)
      out_.push_back({.kind = kind});
  }

  void renumber() {
    std::vector<SourceLoc> places(out_.size());
    for (size_t at = 0; at < out_.size(); ++at) {
      const SourceLoc loc = out_[at].loc == SourceLoc::None ? tokens_.back().loc : out_[at].loc;
      places[at] = analysis_.sources.placeOf(loc);
      out_[at].loc = locOfToken(at, isFromMacro(loc));
    }
    tokens_ = std::move(out_);
    analysis_.source.places = analysis_.sources.setTokenPlaces(std::move(places));
    analysis_.source.pragmas.clear();
  }

  Analysis& analysis_;
  std::vector<Token>& tokens_;
  size_t cursor_ = 0;
  Statement statement_;
  std::vector<size_t> openBlocks_;
  size_t lastClosed_ = 0;
  std::vector<Token> out_;
};

} // namespace

Expectation plantProbe(Analysis& analysis) {
  return analysis.source.tokens.empty() ? Expectation::Unknown : ProbePlanter(analysis).plant();
}

} // namespace dxilc::index
