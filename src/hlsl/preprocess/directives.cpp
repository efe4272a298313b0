#include "hlsl/preprocess/condition.h"
#include "hlsl/preprocess/limits.h"
#include "hlsl/preprocess/literals.h"
#include "hlsl/preprocess/preprocessor.h"

#include <algorithm>
#include <charconv>

namespace dxilc::preprocess {
namespace {

std::string_view trimBlanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

/// The X of a condition that is just `!defined(X)` or `!defined X`.
Symbol negatedDefinedOperand(std::span<const Token> line, const SymbolTable& symbols) {
  const bool hasParens = line.size() == 5 && line[2].is(TokenKind::LeftParen) && line[4].is(TokenKind::RightParen);
  if ((line.size() != 3 && !hasParens) || !line[0].is(TokenKind::Exclaim) || symbols.text(line[1].symbol) != "defined")
    return Symbol::Empty;
  return line[hasParens ? 3 : 2].symbol;
}

} // namespace

void Preprocessor::runDirective(SourceLoc hash) {
  using Handler = void (Preprocessor::*)(const Token&);
  static constexpr std::pair<std::string_view, Handler> handlers[] = {
      {"define", &Preprocessor::handleDefine},   {"endif", &Preprocessor::handleBranchEnd},
      {"if", &Preprocessor::handleIf},           {"ifdef", &Preprocessor::handleIfdef},
      {"ifndef", &Preprocessor::handleIfndef},   {"else", &Preprocessor::handleBranchEnd},
      {"include", &Preprocessor::handleInclude}, {"elif", &Preprocessor::handleBranchEnd},
      {"undef", &Preprocessor::handleUndef},     {"pragma", &Preprocessor::handlePragma},
      {"line", &Preprocessor::handleLine},       {"error", &Preprocessor::handleError},
      {"warning", &Preprocessor::handleWarning}};

  directiveStartsFile_ = hash == openFiles_.back().firstToken;
  const Token directive = lexer_.nextOnLine();
  if (directive.is(TokenKind::End))
    return;
  if (directive.is(TokenKind::Number))
    return handleLine(directive);
  for (const auto& [name, handler] : handlers)
    if (name == symbols_.text(directive.symbol))
      return (this->*handler)(directive);
  diagnostics_.error(directive.loc, "there is no directive '#{}'", spellingOf(directive, symbols_));
  lexer_.skipLine();
  noteLostText();
}

void Preprocessor::readLine(std::vector<Token>& tokens) {
  tokens.clear();
  for (Token token = lexer_.nextOnLine(); !token.is(TokenKind::End); token = lexer_.nextOnLine()) {
    budget_.charge(1, token.loc);
    tokens.push_back(token);
  }
}

/// Reads the rest of the line into `line_`, and expands it into `expandedLine_`.
void Preprocessor::expandLine(bool isCondition) {
  readLine(line_);
  expandedLine_.clear();
  expander_.expandLine(line_, isCondition, expandedLine_);
}

void Preprocessor::finishLine(const Token& directive) {
  const Token extra = lexer_.nextOnLine();
  if (extra.is(TokenKind::End))
    return;
  diagnostics_.warning(Warning::ExtraTokens, extra.loc, "#{} ignores the rest of this line",
                       symbols_.text(directive.symbol));
  lexer_.skipLine();
}

std::optional<Token> Preprocessor::readMacroName() {
  const Token name = lexer_.nextOnLine();
  if (name.is(TokenKind::Identifier))
    return name;
  diagnostics_.error(name.loc, "expected a macro name");
  lexer_.skipLine();
  return std::nullopt;
}

void Preprocessor::handleDefine(const Token& /*directive*/) {
  const std::optional<Token> name = readMacroName();
  if (!name)
    return;
  if (symbols_.text(name->symbol) == "defined")
    diagnostics_.error(name->loc, "a macro cannot be named 'defined'");
  macros_.define(*name, lexer_);
}

void Preprocessor::handleUndef(const Token& directive) {
  if (const std::optional<Token> name = readMacroName())
    macros_.undefine(*name);
  finishLine(directive);
}

void Preprocessor::handleInclude(const Token& directive) {
  std::string name(lexer_.nextHeaderName().value_or(""));
  const SourceLoc loc =
      name.empty() ? directive.loc : SourceLoc{static_cast<u32>(lexer_.loc()) - static_cast<u32>(name.size())};
  if (name.empty()) {
    expandLine(false);
    name = joinHeaderName(expandedLine_);
  }
  finishLine(directive);
  if (name.size() <= 2) {
    diagnostics_.error(loc, "#include needs a file's name in quotes or angle brackets");
    return noteLostText();
  }

  Header* header = findHeader(name, loc);
  if (journal_)
    journal_->inclusions.push_back({name, loc, header ? header->file : nullptr});
  if (!header) {
    diagnostics_.error(loc, "cannot find the header '{}'", std::string_view(name).substr(1, name.size() - 2));
    return noteLostText();
  }
  if (header->hasPragmaOnce || macros_.find(header->guard))
    return;
  if (!header->isBuiltin)
    output_.inclusions.push_back(header->file);
  enterFile(*header, loc);
}

/// Also takes `# 12 "name" flags`, as other preprocessors write it.
void Preprocessor::handleLine(const Token& directive) {
  expandLine(false);
  if (options_.ignoreLineDirectives)
    return;
  if (directive.is(TokenKind::Number))
    expandedLine_.insert(expandedLine_.begin(), directive);
  const std::string_view digits = expandedLine_.empty() ? "" : symbols_.text(expandedLine_[0].symbol);
  i32 line = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), line);
  if (error != std::errc{} || end != digits.data() + digits.size())
    return diagnostics_.error(directive.loc, "#line needs a decimal number below 2^31");

  SourceSegment segment = sources_.currentSegment();
  if (expandedLine_.size() > 1) {
    if (!expandedLine_[1].is(TokenKind::String))
      return diagnostics_.error(expandedLine_[1].loc, "the file name of #line must be a string");
    std::string name;
    appendUnquoted(name, symbols_.text(expandedLine_[1].symbol));
    segment.name = symbols_.text(symbols_.intern(name));
  }
  const auto offset = static_cast<u32>(lexer_.position() - segment.file->text.data());
  segment.lineShift = line - static_cast<i32>(sources_.lineAt(*segment.file, offset) + 1);
  continueIn(segment, nextFreeLoc());
}

void Preprocessor::handleError(const Token& directive) {
  diagnostics_.error(directive.loc, "{}", trimBlanks(lexer_.skipLine()));
  // It mostly stands in place of the declarations of a branch.
  noteLostText();
}

void Preprocessor::handleWarning(const Token& directive) {
  diagnostics_.warning(Warning::UserWarnings, directive.loc, "{}", trimBlanks(lexer_.skipLine()));
}

void Preprocessor::handlePragma(const Token& /*directive*/) {
  readLine(line_);
  runPragma(line_);
}

void Preprocessor::runPragmaOperator(const Token& string) {
  const std::string_view spelling = symbols_.text(string.symbol);
  budget_.charge(spelling.size(), string.loc);
  std::string text;
  for (size_t at = 1; at + 1 < spelling.size(); ++at)
    text +=
        spelling[at] == '\\' && (spelling[at + 1] == '"' || spelling[at + 1] == '\\') ? spelling[++at] : spelling[at];
  Lexer lexer(text, string.loc, symbols_);
  std::vector<Token> tokens;
  for (Token token = lexer.next(); !token.is(TokenKind::End); token = lexer.next())
    tokens.emplace_back(token).loc = string.loc;
  if (lexer.unclosedComment() != SourceLoc::None)
    return diagnostics_.error(string.loc, "this comment has no closing '*/'");
  runPragma(std::move(tokens));
}

void Preprocessor::runPragma(std::vector<Token> tokens) {
  if (tokens.empty())
    return;
  const SourceLoc loc = tokens[0].loc;
  const std::string_view name = symbols_.text(tokens[0].symbol);
  if (name == "once") {
    if (!openFiles_.empty())
      openFiles_.back().header->hasPragmaOnce = true;
    return;
  }
  if (name == "pack_matrix" || name == "message") {
    const std::vector<Token> operands(tokens.begin() + 1, tokens.end());
    tokens.resize(1);
    expander_.expandLine(operands, false, tokens);
  }

  std::string text;
  for (const Token& token : tokens)
    text.append(token.followsSpace && !text.empty() ? " " : "").append(spellingOf(token, symbols_));
  budget_.charge(text.size(), loc);
  tokens.push_back({.loc = tokens.back().loc});
  pragmas_.handle(tokens, {lexer_.loc(), sources_.nextExpansionLoc(), locOfToken(output_.tokens.size())});
  output_.pragmas.push_back({static_cast<u32>(output_.tokens.size()), loc, std::move(text), pragmas_.packing()});
}

bool Preprocessor::evaluateLine() {
  expandLine(true);
  expandedLine_.push_back({.loc = lexer_.loc()});
  return evaluateCondition(expandedLine_, symbols_, diagnostics_);
}

void Preprocessor::handleIf(const Token& directive) {
  const bool isTaken = evaluateLine();
  openConditional(directive, isTaken, negatedDefinedOperand(line_, symbols_));
}

bool Preprocessor::isDefined(const Token& name) const {
  macros_.note(name);
  return macros_.find(name.symbol) != nullptr;
}

void Preprocessor::handleIfdef(const Token& directive) {
  const std::optional<Token> name = readMacroName();
  finishLine(directive);
  openConditional(directive, name && isDefined(*name));
}

void Preprocessor::handleIfndef(const Token& directive) {
  const std::optional<Token> name = readMacroName();
  finishLine(directive);
  openConditional(directive, name && !isDefined(*name), name ? name->symbol : Symbol::Empty);
}

void Preprocessor::openConditional(const Token& directive, bool isTaken, Symbol guard) {
  conditionals_.push_back({directive.loc, directiveStartsFile_ ? guard : Symbol::Empty, isTaken});
  if (!isTaken)
    skipInactiveText();
}

void Preprocessor::handleBranchEnd(const Token& directive) {
  if (conditionals_.size() == openFiles_.back().outerConditionals) {
    diagnostics_.error(directive.loc, "this #{} belongs to no #if", symbols_.text(directive.symbol));
    lexer_.skipLine();
  } else if (!changeBranch(directive)) {
    skipInactiveText();
  }
}

/// Obeys an #elif, #else or #endif of the innermost conditional, and says whether the text after it is active.
bool Preprocessor::changeBranch(const Token& directive) {
  Conditional& conditional = conditionals_.back();
  const std::string_view name = symbols_.text(directive.symbol);
  if (name == "endif") {
    finishLine(directive);
    if (conditional.guard != Symbol::Empty && Lexer(lexer_).skipToToken())
      openFiles_.back().header->guard = conditional.guard;
    conditionals_.pop_back();
    return true;
  }

  if (conditional.hasElse)
    diagnostics_.error(directive.loc, "this #{} follows the #else of its #if", name);
  conditional.guard = Symbol::Empty;
  conditional.hasElse = name == "else";
  if (conditional.hasElse)
    finishLine(directive);
  if (conditional.hasTakenBranch)
    return false;
  return conditional.hasTakenBranch = conditional.hasElse || evaluateLine();
}

void Preprocessor::skipInactiveText() {
  const SourceLoc begin = lexer_.loc();
  const auto noteEnd = [&](SourceLoc end) {
    if (journal_)
      journal_->inactive.push_back({begin, end});
  };
  for (u32 depth = 0; lexer_.skipToDirective();) {
    const Token directive = lexer_.nextOnLine();
    const std::string_view name = symbols_.text(directive.symbol);
    if (name == "if" || name == "ifdef" || name == "ifndef")
      ++depth;
    else if (depth > 0)
      depth -= name == "endif";
    else if ((name == "endif" || name == "else" || name == "elif") && changeBranch(directive))
      return noteEnd(directive.loc);
  }
  noteEnd(lexer_.loc());
}

} // namespace dxilc::preprocess
