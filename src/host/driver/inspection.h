#pragma once

#include "host/driver/compile.h"

namespace dxilc::driver {

/// What -dumpbin does: takes products from a container, a PDB or bare bitcode, and applies the edits to a container.
Result inspect(const Options& options, preprocess::FileSystem& files);

} // namespace dxilc::driver
