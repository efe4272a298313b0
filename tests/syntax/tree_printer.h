#pragma once

#include "hlsl/syntax/tree.h"

#include <string>

namespace dxilc::syntax {

/// A terse form of the tree, in which brackets show how it is nested.
std::string printTree(const TranslationUnit& unit, const SymbolTable& symbols);

} // namespace dxilc::syntax
