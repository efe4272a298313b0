#pragma once

#include "hlsl/preprocess/preprocess.h"

namespace dxilc::preprocess {

/// The #define lines of the macros that DXC predefines.
std::string predefinedMacros(const Options& options);

/// The #define lines for -D.
std::string commandLineMacros(const Options& options);

} // namespace dxilc::preprocess
