#pragma once

#include "base/diagnostics.h"
#include "hlsl/preprocess/limits.h"
#include "hlsl/preprocess/token.h"

#include <span>

namespace dxilc::preprocess {

/// Counts the tokens that are read or that macros handle, and ends the compile past `maxTokens`.
class TokenBudget {
public:
  TokenBudget(const SymbolTable& symbols, Diagnostics& diagnostics) : symbols_(symbols), diagnostics_(diagnostics) {}

  void charge(size_t tokens, SourceLoc loc) {
    used_ += tokens;
    if (used_ > maxTokens) [[unlikely]]
      diagnostics_.fatal(loc, "the source and its macros make more than {} tokens", maxTokens);
  }

  size_t left() const { return maxTokens - used_; }

  /// What a copy of these costs. Later phases read each copy's spelling, so a long one counts for more.
  size_t costOf(std::span<const Token> tokens) const {
    size_t bytes = 0;
    for (const Token& token : tokens)
      bytes += token.is(TokenKind::Parameter) ? 0 : symbols_.text(token.symbol).size();
    return tokens.size() + bytes / bytesOfOneToken;
  }

private:
  const SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  size_t used_ = 0;
};

} // namespace dxilc::preprocess
