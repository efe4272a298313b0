#pragma once

// Bounds, far above real use, that keep a runaway source from taking all memory, stack or time.

#include "base/integers.h"

namespace dxilc::preprocess {

constexpr u32 maxIncludeDepth = 200;
constexpr u32 maxIncludeCount = 1'000'000;
/// The bytes of all files, counted again each time a file is read.
constexpr u32 maxSourceBytes = 256U << 20;
/// Of macro calls within arguments, and of operators within the condition of an #if.
constexpr u32 maxNesting = 256;
constexpr u32 maxMacroParameters = 1024;
/// The tokens that all expansions together may handle. A byte made by # or ## counts as a token.
constexpr u32 maxExpandedTokens = 32'000'000;

} // namespace dxilc::preprocess
