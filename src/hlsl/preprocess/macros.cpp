#include "hlsl/preprocess/macros.h"

#include "hlsl/preprocess/limits.h"

#include <algorithm>

namespace dxilc::preprocess {
namespace {

bool haveSameDefinition(const Macro& a, const Macro& b) {
  const auto isSame = [](const Token& x, const Token& y) {
    return x.kind == y.kind && x.symbol == y.symbol && x.followsSpace == y.followsSpace;
  };
  return a.isFunction == b.isFunction && a.isVariadic == b.isVariadic && a.parameterCount == b.parameterCount &&
         std::equal(a.body.begin(), a.body.end(), b.body.begin(), b.body.end(), isSame);
}

} // namespace

MacroTable::MacroTable(TokenBudget& budget, SymbolTable& symbols, Diagnostics& diagnostics)
    : budget_(budget), symbols_(symbols), diagnostics_(diagnostics) {
  static constexpr std::pair<std::string_view, BuiltinMacro> builtins[] = {
      {"__LINE__", BuiltinMacro::Line},
      {"__FILE__", BuiltinMacro::File},
      {"__BASE_FILE__", BuiltinMacro::BaseFile},
      {"__INCLUDE_LEVEL__", BuiltinMacro::IncludeLevel},
      {"__COUNTER__", BuiltinMacro::Counter},
      {"_Pragma", BuiltinMacro::Pragma},
      {"__has_include", BuiltinMacro::HasInclude},
      {"__has_include_next", BuiltinMacro::HasInclude},
      {"__has_extension", BuiltinMacro::HasExtension},
      {"__has_warning", BuiltinMacro::HasWarning},
      {"__is_identifier", BuiltinMacro::IsIdentifier}};
  for (const auto& [name, builtin] : builtins)
    set(symbols.intern(name), arena_.make<Macro>(Macro{.builtin = builtin, .isParsed = true}));
}

void MacroTable::set(Symbol name, Macro* macro) {
  if (indexOf(name) >= macros_.size())
    macros_.resize(symbols_.size() + symbols_.size() / 4);
  macros_[indexOf(name)] = macro;
}

void MacroTable::define(const Token& name, Lexer& lexer) {
  Macro& macro = *arena_.make<Macro>(lexer.rest(), lexer.loc(), name.loc);
  const std::string_view line = lexer.skipLine();
  // Only a list of parameters or a # can be malformed, and that is an error even if the macro is never used.
  if (line.find('#') != std::string_view::npos) {
    parse(macro);
  } else if (line.starts_with('(')) {
    Lexer parameterLexer(macro.text, macro.textLoc, symbols_);
    parameterLexer.nextOnLine();
    macro.isParsed = !parseParameters(macro, parameterLexer);
  }
  if (Macro* before = find(name.symbol))
    checkRedefinition(name, *before, macro);
  set(name.symbol, &macro);
  note(name, Journal::Role::Definition);
}

void MacroTable::addToJournal(const Token& name, Journal::Role role) const {
  const Macro* macro = find(name.symbol);
  journal_->macros.push_back({name.symbol, role, name.loc, macro ? macro->nameLoc : SourceLoc::None});
}

void MacroTable::undefine(const Token& name) {
  note(name, Journal::Role::Removal);
  const Macro* macro = find(name.symbol);
  if (!macro)
    return;
  if (macro->builtin != BuiltinMacro::None)
    diagnostics_.warning(Warning::BuiltinMacroRedefined, name.loc, "this removes a macro that is built in");
  set(name.symbol, nullptr);
}

void MacroTable::checkRedefinition(const Token& name, Macro& before, Macro& after) {
  if (before.builtin != BuiltinMacro::None) {
    diagnostics_.warning(Warning::BuiltinMacroRedefined, name.loc, "this replaces a macro that is built in");
    return;
  }
  prepare(before);
  prepare(after);
  if (haveSameDefinition(before, after))
    return;
  diagnostics_.warning(Warning::MacroRedefined, name.loc, "the macro '{}' already has another definition",
                       symbols_.text(name.symbol));
  diagnostics_.note(before.nameLoc, "it was first defined here");
}

/// A malformed macro expands to nothing.
void MacroTable::parse(Macro& macro) {
  macro.isParsed = true;
  parameters_.clear();
  body_.clear();
  Lexer lexer(macro.text, macro.textLoc, symbols_);
  Token token = lexer.nextOnLine();
  if (token.is(TokenKind::LeftParen) && !token.followsSpace) {
    if (!parseParameters(macro, lexer))
      return;
    token = lexer.nextOnLine();
  }
  token.followsSpace = token.startsLine = false;
  for (; !token.is(TokenKind::End); token = lexer.nextOnLine()) {
    budget_.charge(1, token.loc);
    const auto parameter = parameters_.find(token.symbol);
    if (parameter != parameters_.end()) {
      token.kind = TokenKind::Parameter;
      token.symbol = Symbol{parameter->second};
    }
    body_.push_back(token);
  }
  if (!checkOperators(macro))
    return;
  macro.body = arena_.copy(body_);
  macro.cost = static_cast<u32>(budget_.costOf(body_));
}

bool MacroTable::parseParameters(Macro& macro, Lexer& lexer) {
  macro.isFunction = true;
  parameters_.clear();
  Token token = lexer.nextOnLine();
  if (token.is(TokenKind::RightParen))
    return true;
  for (;; token = lexer.nextOnLine()) {
    const bool isNamed = token.is(TokenKind::Identifier);
    if (!isNamed && !token.is(TokenKind::Ellipsis)) {
      diagnostics_.error(token.loc, "expected the name of a macro parameter");
      return false;
    }
    const Symbol name = isNamed ? token.symbol : symbols_.intern("__VA_ARGS__");
    if (!parameters_.emplace(name, static_cast<u32>(parameters_.size())).second) {
      diagnostics_.error(token.loc, "the macro has two parameters named '{}'", symbols_.text(name));
      return false;
    }
    if (isNamed)
      token = lexer.nextOnLine();
    if (parameters_.size() > maxMacroParameters)
      diagnostics_.fatal(token.loc, "a macro may have at most {} parameters", maxMacroParameters);
    macro.isVariadic = token.is(TokenKind::Ellipsis);
    if (macro.isVariadic)
      token = lexer.nextOnLine();
    if (macro.isVariadic || !token.is(TokenKind::Comma))
      break;
  }
  macro.parameterCount = static_cast<u16>(parameters_.size());
  if (!token.is(TokenKind::RightParen))
    diagnostics_.error(token.loc, "expected ')' at the end of the macro's parameters");
  return token.is(TokenKind::RightParen);
}

bool MacroTable::checkOperators(const Macro& macro) {
  for (size_t at = 0; at < body_.size(); ++at) {
    const bool isLast = at + 1 == body_.size();
    if (body_[at].is(TokenKind::HashHash) && (at == 0 || isLast)) {
      diagnostics_.error(body_[at].loc, "'##' lacks an operand at the {} of the macro", at == 0 ? "start" : "end");
      return false;
    }
    if (body_[at].is(TokenKind::Hash) && macro.isFunction && (isLast || !body_[at + 1].is(TokenKind::Parameter))) {
      diagnostics_.error(body_[at].loc, "'#' needs one of the macro's parameters after it");
      return false;
    }
  }
  return true;
}

} // namespace dxilc::preprocess
