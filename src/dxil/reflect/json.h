#pragma once

#include "dxil/reflect/reflect.h"

namespace dxilc::reflect {

/// One JSON object in UTF-8, in the format of docs/reflection.md.
std::string toJson(const Reflection& reflection);

} // namespace dxilc::reflect
