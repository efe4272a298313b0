#pragma once

#include "host/driver/compile.h"

namespace dxilc::driver {

/// Makes a container of the listing or the bare bitcode in `options.input`.
Result assemble(const Options& options, preprocess::FileSystem& files);

} // namespace dxilc::driver
