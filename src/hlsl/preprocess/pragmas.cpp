#include "hlsl/preprocess/pragmas.h"

#include "base/spelling.h"
#include "hlsl/preprocess/literals.h"

namespace dxilc::preprocess {

std::string_view PragmaHandler::textAt(std::span<const Token> tokens, size_t index) const {
  return index < tokens.size() ? spellingOf(tokens[index], symbols_) : "";
}

void PragmaHandler::handle(std::span<const Token> tokens, SourceMoment moment) {
  const std::string_view name = textAt(tokens, 0);
  if (name == "pack_matrix")
    handlePackMatrix(tokens);
  else if (name == "message")
    handleMessage(tokens);
  else if (name == "dxc" && textAt(tokens, 1) == "diagnostic")
    handleDiagnostic(tokens.subspan(2), moment);
  else if (name != "region" && name != "endregion" && name != "mark")
    diagnostics_.warning(Warning::UnknownPragmas, tokens[0].loc, "this pragma is not known, and has no effect");
}

void PragmaHandler::handlePackMatrix(std::span<const Token> tokens) {
  const std::string_view order = textAt(tokens, 2);
  if (textAt(tokens, 1) != "(" || (order != "row_major" && order != "column_major") || textAt(tokens, 3) != ")")
    diagnostics_.error(tokens[0].loc, "expected 'pack_matrix(row_major)' or 'pack_matrix(column_major)'");
  else if (!tokens[4].is(TokenKind::End))
    diagnostics_.warning(Warning::IgnoredPragmas, tokens[4].loc,
                         "'#pragma pack_matrix' has no effect when more follows its ')'");
  else
    packing_ = order == "row_major" ? MatrixPacking::RowMajor : MatrixPacking::ColumnMajor;
}

void PragmaHandler::handleMessage(std::span<const Token> tokens) {
  const bool hasParens = tokens[1].is(TokenKind::LeftParen);
  const size_t first = hasParens ? 2 : 1;
  size_t at = first;
  std::string message;
  for (; tokens[at].is(TokenKind::String); ++at)
    appendUnquoted(message, textAt(tokens, at));
  if (at == first || !tokens[at].is(hasParens ? TokenKind::RightParen : TokenKind::End))
    diagnostics_.error(tokens[at].loc, "'#pragma message' needs a string literal");
  else
    diagnostics_.warning(Warning::PragmaMessages, tokens[0].loc, "{}", message);
}

void PragmaHandler::handleDiagnostic(std::span<const Token> tokens, SourceMoment moment) {
  const std::string_view verb = textAt(tokens, 0);
  const std::string_view option = textAt(tokens, 1);
  if (verb == "push") {
    pushed_.push_back(diagnostics_.latestLevels());
  } else if (verb == "pop" && !pushed_.empty()) {
    diagnostics_.changeLevelsAt(moment, pushed_.back());
    pushed_.pop_back();
  } else if ((verb != "ignored" && verb != "warning" && verb != "error" && verb != "fatal") ||
             !option.starts_with("\"-W")) {
    diagnostics_.warning(Warning::UnknownPragmas, tokens[0].loc,
                         "expected 'push', a matching 'pop', or 'ignored', 'warning' or 'error' with \"-Wname\"");
  } else if (const std::optional<WarningSet> set = warningsNamed(option.substr(3, option.size() - 4))) {
    WarningLevels levels = diagnostics_.latestLevels();
    if (verb == "ignored") {
      levels.disable(*set);
    } else if (verb == "warning") {
      levels.enable(*set);
      levels.spare(*set);
    } else {
      levels.makeErrors(*set);
    }
    diagnostics_.changeLevelsAt(moment, levels);
  } else if (const std::string_view meant = warningNameNear(option.substr(3, option.size() - 4)); !meant.empty()) {
    diagnostics_.warning(Warning::UnknownWarningOption, tokens[1].loc, "'{}' names no warning, and has no effect{}",
                         option.substr(1, option.size() - 2), didYouMean(fmt::format("-W{}", meant)));
  }
}

} // namespace dxilc::preprocess
