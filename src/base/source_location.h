#pragma once

#include "base/integers.h"

namespace dxilc {

/// A place in a file or in a macro expansion. The compile's SourceManager gives it meaning.
enum class SourceLoc : u32 { None };

} // namespace dxilc
