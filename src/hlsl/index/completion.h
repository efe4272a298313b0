#pragma once

#include "hlsl/index/analysis.h"
#include "hlsl/index/cursor.h"
#include "hlsl/index/meaning.h"

namespace dxilc::index {

/// Whether the name has the letters in their order, in either case, and the first starts a word of it.
bool fits(std::string_view name, std::string_view typed);

/// What may stand at a cursor, and fits the letters before it. The likeliest comes first.
///
/// The analysis is of a source in which `markCursor` has replaced `text`. This checks it.
std::vector<Meaning> complete(Analysis& analysis, const std::string& text, const Cursor& cursor);

} // namespace dxilc::index
