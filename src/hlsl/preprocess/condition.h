#pragma once

#include "base/diagnostics.h"
#include "hlsl/preprocess/token.h"

#include <span>

namespace dxilc::preprocess {

/// Evaluates the expanded condition of an #if, which must end in an End token. A malformed one is false.
bool evaluateCondition(std::span<const Token> tokens, const SymbolTable& symbols, Diagnostics& diagnostics);

} // namespace dxilc::preprocess
