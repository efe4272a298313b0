#pragma once

#include "hlsl/index/analysis.h"
#include "hlsl/index/meaning.h"

namespace dxilc::index {

/// A declaration outside the bodies of functions, as the syntax shows it.
struct OutlineItem {
  Meaning meaning;
  /// Members, enumerators, parameters and template parameters.
  std::vector<OutlineItem> children;
};

std::vector<OutlineItem> outlineOf(const syntax::TranslationUnit& unit);

/// The text from a declaration's type to its end, or else just its name.
Span extentOf(const Analysis& analysis, const Meaning& declared);

} // namespace dxilc::index
