#pragma once

// The untyped syntax tree. Nodes live in the compile's arena, and never change once the parser has made them.
// After a syntax error, an ErrorExpr stands for each expression that is missing, and what makes no sense is left out.
// A pointer is null only where a comment says that it may be.

#include "hlsl/syntax/declarations.h"
#include "hlsl/syntax/expressions.h"
#include "hlsl/syntax/statements.h"

namespace dxilc::syntax {

struct TranslationUnit {
  List<const Decl*> decls;
  SourceLoc end = SourceLoc::None;
};

} // namespace dxilc::syntax
