#pragma once

#include "hlsl/preprocess/file_system.h"

namespace dxilc::bench {

/// small.hlsl is a reduction of a few lines. large.hlsl is shaped like an engine's shader: thousands of lines of
/// headers, of which the entry point uses a part, in an unrolled loop.
preprocess::MemoryFileSystem makeShaders();

} // namespace dxilc::bench
