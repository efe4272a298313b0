#pragma once

#include "hlsl/preprocess/preprocess.h"

namespace dxilc::preprocess {

/// The #define lines of the macros that DXC predefines.
std::string predefinedMacros(const Options& options);

/// The #define lines for -D.
std::string commandLineMacros(const Options& options);

/// What __has_extension answers: whether both dxilc and DXC have the feature.
bool isExtension(std::string_view name);
/// The opposite of what __is_identifier answers.
bool isKeyword(std::string_view name);

} // namespace dxilc::preprocess
