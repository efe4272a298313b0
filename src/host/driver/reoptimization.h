#pragma once

#include "host/driver/compile.h"

namespace dxilc::driver {

/// Reads the program in a container of any compiler, and optimises it again for the same target and interface.
Result reoptimize(const Options& options, preprocess::FileSystem& files);

} // namespace dxilc::driver
