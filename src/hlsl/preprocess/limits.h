#pragma once

// Bounds, far above real use, that keep a runaway source from taking all memory, stack or time.

#include "base/integers.h"

namespace dxilc::preprocess {

constexpr u32 maxIncludeDepth = 200;
/// Each folder that an #include or __has_include looks in counts once, and once more for each `bytesOfOnePath`.
constexpr u32 maxPathsTried = 500'000;
constexpr u32 bytesOfOnePath = 256;
/// Those cost more, since they list folders.
constexpr u32 maxPathsTriedIgnoringCase = 10'000;
/// The bytes of all files, counted again each time a file is read.
constexpr u32 maxSourceBytes = 64U << 20;
/// Of macro calls within arguments, and of operators within the condition of an #if.
constexpr u32 maxNesting = 256;
constexpr u32 maxMacroParameters = 1024;
/// The tokens that are read, and those that macros copy. A byte made by #, ## or a pragma counts as a token, and so do
/// each `bytesOfOneToken` that a macro copies. Headers built on Boost's macros reach 11 million.
constexpr u32 maxTokens = 25'000'000;
constexpr u32 bytesOfOneToken = 32;

} // namespace dxilc::preprocess
