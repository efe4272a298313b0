#pragma once

#include "hlsl/preprocess/preprocess.h"
#include "hlsl/syntax/keywords.h"

namespace dxilc::syntax {

/// How far the line of a token is indented, in columns.
u32 indentationAt(const Token& token, const SourceManager& sources);

/// Reports the braces from `start` on that have no partner, and adds or removes tokens until all have one. The
/// indentation tells where they were meant to be. An added token has the place of the one before it.
/// Needs: keywords marked.
void mendBraces(preprocess::Output& source, size_t start, Diagnostics& diagnostics);

/// Whether `mendBraces` made the token. The flag has no other use on a punctuator.
inline bool isSupplied(const Token& token) { return token.is(RightBrace) && token.isFinal; }

} // namespace dxilc::syntax
