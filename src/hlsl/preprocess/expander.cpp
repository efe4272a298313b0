#include "hlsl/preprocess/expander.h"

#include "hlsl/preprocess/limits.h"
#include "hlsl/preprocess/literals.h"
#include "hlsl/preprocess/predefined.h"

#include <limits>

namespace dxilc::preprocess {

void Expander::expand(const Token& name, std::vector<Token>& out) {
  rescan(name, out);
  while (!pending_.empty()) {
    const Token token = pending_.back();
    pending_.pop_back();
    rescan(token, out);
  }
}

void Expander::expandLine(std::span<const Token> line, bool isCondition, std::vector<Token>& out) {
  inCondition_ = isCondition;
  expandAlone(line, out);
  inCondition_ = false;
}

void Expander::expandAlone(std::span<const Token> tokens, std::vector<Token>& out) {
  if (tokens.empty())
    return;
  if (++depth_ > maxNesting)
    diagnostics_.fatal(tokens.front().loc, "macro calls are nested more than {} deep", maxNesting);
  pending_.emplace_back();
  pending_.insert(pending_.end(), tokens.rbegin(), tokens.rend());
  for (Token token = take(); !token.is(TokenKind::End); token = take())
    rescan(token, out);
  pending_.pop_back();
  --depth_;
}

/// The next token, unexpanded. An End token stays where it is.
Token Expander::take() {
  for (; !pending_.empty(); pending_.pop_back()) {
    const Token token = pending_.back();
    if (token.is(TokenKind::End))
      return token;
    if (!token.is(TokenKind::MacroEnd)) {
      pending_.pop_back();
      return token;
    }
    endExpansion();
  }
  return host_.nextFileToken();
}

void Expander::endExpansion() {
  expanding_.back()->isBeingExpanded = false;
  expanding_.pop_back();
}

bool Expander::takeLeftParen() {
  const Token token = take();
  if (!token.is(TokenKind::LeftParen) && !token.is(TokenKind::End))
    pending_.push_back(token);
  return token.is(TokenKind::LeftParen);
}

void Expander::rescan(Token token, std::vector<Token>& out) {
  if (token.is(TokenKind::MacroEnd))
    return endExpansion();
  if (inCondition_ && token.symbol == defined_)
    return out.push_back(numberFrom(token, takeDefinedOperand(token)));

  Macro* macro = token.isFinal ? nullptr : macros_.find(token.symbol);
  if (macro && macro->isBeingExpanded) {
    token.isFinal = true;
  } else if (macro && macro->builtin != BuiltinMacro::None) {
    return expandBuiltin(token, macro->builtin, out);
  } else if (macro) {
    macros_.prepare(*macro);
    if (!macro->isFunction || takeLeftParen())
      return expandCall(token, *macro);
  }
  out.push_back(token);
}

void Expander::expandCall(const Token& name, Macro& macro) {
  macros_.note(name);
  const Call call{name, macro, slots_.size()};
  if (!macro.isFunction)
    return substitute(call);

  const size_t argumentsSize = arguments_.size();
  const size_t expandedSize = expandedArguments_.size();
  if (collectArguments(call)) {
    expandArguments(call);
    substitute(call);
  }
  slots_.resize(call.firstSlot);
  arguments_.resize(argumentsSize);
  expandedArguments_.resize(expandedSize);
}

bool Expander::collectArguments(const Call& call) {
  auto begin = static_cast<u32>(arguments_.size());
  const auto endArgument = [&] {
    const auto end = static_cast<u32>(arguments_.size());
    slots_.push_back({{std::exchange(begin, end), end}, std::nullopt});
  };
  for (u32 parens = 0;;) {
    Token token = take();
    if (token.is(TokenKind::End)) {
      diagnostics_.error(call.name.loc, "unterminated call of the macro '{}'", symbols_.text(call.name.symbol));
      return false;
    }
    budget_.charge(1, call.name.loc);
    if (token.is(TokenKind::RightParen) && parens-- == 0) {
      endArgument();
      return checkArgumentCount(call, token.loc);
    }
    parens += token.is(TokenKind::LeftParen);
    const bool isInVariadicPart =
        call.macro.isVariadic && slots_.size() - call.firstSlot + 1 == call.macro.parameterCount;
    token.startsLine = false;
    if (token.is(TokenKind::Comma) && parens == 0 && !isInVariadicPart)
      endArgument();
    else
      arguments_.push_back(token);
  }
}

bool Expander::checkArgumentCount(const Call& call, SourceLoc end) {
  const size_t wanted = call.macro.parameterCount;
  size_t given = slots_.size() - call.firstSlot;
  if (given == 1 && wanted == 0 && slots_.back().written.begin == slots_.back().written.end)
    given = 0;
  if (call.macro.isVariadic && given + 1 == wanted)
    slots_.emplace_back();
  else if (given != wanted) {
    diagnostics_.error(end, "too {} arguments for the macro '{}', which takes {}", given > wanted ? "many" : "few",
                       symbols_.text(call.name.symbol), wanted);
    diagnostics_.note(call.macro.nameLoc, "the macro is defined here");
    return false;
  }
  return true;
}

/// Whether the parameter at this place in the body stands for its argument after expansion.
bool Expander::usesExpandedArgument(const Macro& macro, size_t at) const {
  const TokenKind before = at > 0 ? macro.body[at - 1].kind : TokenKind::End;
  const TokenKind after = at + 1 < macro.body.size() ? macro.body[at + 1].kind : TokenKind::End;
  const bool isPasted = before == TokenKind::HashHash || after == TokenKind::HashHash;
  return before != TokenKind::Hash && (!isPasted || expandPasteOperands_);
}

void Expander::expandArguments(const Call& call) {
  for (size_t at = 0; at < call.macro.body.size(); ++at) {
    if (!call.macro.body[at].is(TokenKind::Parameter) || !usesExpandedArgument(call.macro, at))
      continue;
    const size_t slot = call.firstSlot + indexOf(call.macro.body[at].symbol);
    if (slots_[slot].expanded)
      continue;
    const Slice written = slots_[slot].written;
    const auto begin = static_cast<u32>(expandedArguments_.size());
    expandAlone(std::span(arguments_).subspan(written.begin, written.end - written.begin), expandedArguments_);
    slots_[slot].expanded = Slice{begin, static_cast<u32>(expandedArguments_.size())};
  }
}

/// Builds the replacement, and puts it before the pending tokens.
void Expander::substitute(const Call& call) {
  const std::span<const Token> body = call.macro.body;
  if (body.empty())
    return budget_.charge(1, call.name.loc);
  const auto firstLoc = static_cast<u32>(body.front().loc);
  const u32 locCount = static_cast<u32>(body.back().loc) - firstLoc + 1;
  if (locCount > std::numeric_limits<u32>::max() - static_cast<u32>(sources_.nextExpansionLoc()))
    diagnostics_.fatal(call.name.loc, "macros expand to more than 2 GiB of text");
  const u32 locShift =
      static_cast<u32>(sources_.addExpansion(call.name.symbol, body.front().loc, locCount, call.name.loc)) - firstLoc;

  replacement_.clear();
  size_t operandStart = 0;
  for (size_t at = 0; at < body.size(); ++at) {
    const size_t size = replacement_.size();
    if (!body[at].is(TokenKind::HashHash)) {
      operandStart = size;
      at = appendOperand(call, at, locShift);
      continue;
    }
    const Token& right = body[at + 1];
    const SourceLoc loc{static_cast<u32>(body[at].loc) + locShift};
    const bool isOptionalComma = body[at - 1].is(TokenKind::Comma) && call.macro.isVariadic &&
                                 right.is(TokenKind::Parameter) &&
                                 indexOf(right.symbol) + 1 == call.macro.parameterCount;
    at = appendOperand(call, at + 1, locShift);
    const bool isRightEmpty = replacement_.size() == size;
    if (isOptionalComma && isRightEmpty)
      replacement_.pop_back();
    else if (!isOptionalComma && !isRightEmpty && operandStart < size)
      pasteAt(size, loc);
  }

  if (!replacement_.empty()) {
    replacement_.front().followsSpace = call.name.followsSpace;
    replacement_.front().startsLine = call.name.startsLine;
  }
  budget_.charge(call.macro.cost, call.name.loc);
  call.macro.isBeingExpanded = true;
  expanding_.push_back(&call.macro);
  pending_.push_back({.kind = TokenKind::MacroEnd});
  pending_.insert(pending_.end(), replacement_.rbegin(), replacement_.rend());
}

/// Appends what the body has at `at`: a token, an argument or a stringized argument. Returns the last place used.
size_t Expander::appendOperand(const Call& call, size_t at, u32 locShift) {
  Token token = call.macro.body[at];
  token.loc = SourceLoc{static_cast<u32>(token.loc) + locShift};
  if (token.is(TokenKind::Hash) && call.macro.isFunction) {
    token = stringize(slots_[call.firstSlot + indexOf(call.macro.body[++at].symbol)].written, token);
  } else if (token.is(TokenKind::Parameter)) {
    const Argument& argument = slots_[call.firstSlot + indexOf(token.symbol)];
    const bool isExpanded = argument.expanded && usesExpandedArgument(call.macro, at);
    const auto [begin, end] = isExpanded ? *argument.expanded : argument.written;
    const Token* tokens = isExpanded ? expandedArguments_.data() : arguments_.data();
    budget_.charge(budget_.costOf({tokens + begin, tokens + end}), call.name.loc);
    if (begin != end)
      replacement_.insert(replacement_.end(), tokens + begin, tokens + end)->followsSpace = token.followsSpace;
    return at;
  }
  replacement_.push_back(token);
  return at;
}

/// Joins the replacement's token at `right` to the one before it.
void Expander::pasteAt(size_t right, SourceLoc loc) {
  Token& left = replacement_[right - 1];
  std::string text(spellingOf(left, symbols_));
  text += spellingOf(replacement_[right], symbols_);
  budget_.charge(text.size(), loc);
  const Lexeme lexeme = scanToken(text.c_str());
  if (lexeme.end != text.data() + text.size() || lexeme.kind == TokenKind::Unknown) {
    diagnostics_.error(loc, "'##' joins its operands into '{}', which is not one token", text);
    return;
  }
  left.kind = lexeme.kind;
  left.symbol = spellingOf(lexeme.kind).empty() ? symbols_.intern(text) : Symbol::Empty;
  left.isFinal = false;
  replacement_.erase(replacement_.begin() + static_cast<std::ptrdiff_t>(right));
}

Token Expander::stringize(Slice argument, Token result) {
  std::string text = "\"";
  for (u32 at = argument.begin; at < argument.end; ++at) {
    const Token& token = arguments_[at];
    const std::string_view spelling = spellingOf(token, symbols_);
    budget_.charge(spelling.size(), result.loc);
    if (token.followsSpace && at != argument.begin)
      text += ' ';
    if (token.is(TokenKind::String) || token.is(TokenKind::Character))
      appendEscaped(text, spelling);
    else
      text += spelling;
  }
  result.kind = TokenKind::String;
  result.symbol = symbols_.intern(text + '"');
  return result;
}

void Expander::expandBuiltin(const Token& name, BuiltinMacro builtin, std::vector<Token>& out) {
  if (builtin == BuiltinMacro::HasInclude) {
    if (!inCondition_)
      diagnostics_.error(name.loc, "'__has_include' may be used only in #if and #elif");
    out.push_back(numberFrom(name, host_.hasInclude(takeExpandedOperand(name))));
  } else if (builtin == BuiltinMacro::Pragma) {
    const std::vector<Token> operand = takeExpandedOperand(name);
    if (operand.size() == 1 && operand[0].is(TokenKind::String))
      host_.runPragmaOperator(operand[0]);
    else
      diagnostics_.error(name.loc, "'_Pragma' takes a string literal in parentheses");
  } else if (builtin == BuiltinMacro::HasWarning) {
    out.push_back(numberFrom(name, takeWarningQuery(name)));
  } else if (builtin == BuiltinMacro::HasExtension || builtin == BuiltinMacro::IsIdentifier) {
    out.push_back(numberFrom(name, takeWordQuery(name, builtin)));
  } else {
    const std::string value = host_.valueOf(builtin, name.loc);
    budget_.charge(value.size(), name.loc);
    Token& token = out.emplace_back(name);
    token.kind = value.starts_with('"') ? TokenKind::String : TokenKind::Number;
    token.symbol = symbols_.intern(value);
  }
}

bool Expander::takeWarningQuery(const Token& name) {
  std::string option;
  bool isText = true;
  for (const Token& token : takeParenthesised(name))
    if (isText &= token.is(TokenKind::String); isText)
      appendUnquoted(option, symbols_.text(token.symbol));
  if (isText && option.starts_with("-W"))
    return warningsNamed(std::string_view(option).substr(2)).has_value();
  diagnostics_.error(name.loc, "'__has_warning' takes \"-Wname\" in parentheses");
  return false;
}

bool Expander::takeWordQuery(const Token& name, BuiltinMacro query) {
  const std::vector<Token> operand = takeParenthesised(name);
  if (operand.size() != 1) {
    diagnostics_.error(name.loc, "'{}' takes one word in parentheses", symbols_.text(name.symbol));
    return false;
  }
  const std::string_view word = symbols_.text(operand[0].symbol);
  return operand[0].is(TokenKind::Identifier) &&
         (query == BuiltinMacro::HasExtension ? isExtension(word) : !isKeyword(word));
}

/// The expanded tokens between the parentheses that come next, or none.
std::vector<Token> Expander::takeExpandedOperand(const Token& name) {
  std::vector<Token> written = takeParenthesised(name);
  if (!written.empty() && written.front().is(TokenKind::Less))
    return written;
  std::vector<Token> expanded;
  expandAlone(written, expanded);
  return expanded;
}

/// The tokens between the parentheses that come next, or none.
std::vector<Token> Expander::takeParenthesised(const Token& name) {
  std::vector<Token> written;
  if (!takeLeftParen())
    return written;
  for (u32 parens = 0;;) {
    const Token token = take();
    if (token.is(TokenKind::End))
      return {};
    if (token.is(TokenKind::RightParen) && parens-- == 0)
      break;
    parens += token.is(TokenKind::LeftParen);
    written.push_back(token);
  }
  budget_.charge(written.size(), name.loc);
  return written;
}

bool Expander::takeDefinedOperand(const Token& keyword) {
  const bool hasParens = takeLeftParen();
  const Token name = take();
  if (!name.is(TokenKind::Identifier)) {
    diagnostics_.error(keyword.loc, "expected a macro name after 'defined'");
    return false;
  }
  if (hasParens && !take().is(TokenKind::RightParen))
    diagnostics_.error(name.loc, "expected ')' after the operand of 'defined'");
  macros_.note(name);
  return macros_.find(name.symbol) != nullptr;
}

Token Expander::numberFrom(Token place, bool value) {
  place.kind = TokenKind::Number;
  place.symbol = symbols_.intern(value ? "1" : "0");
  return place;
}

} // namespace dxilc::preprocess
