#pragma once

#include "dxil/reflect/reflect.h"

namespace dxilc::reflect {

/// One JSON object in UTF-8, in the format of docs/reflection.md. Takes and throws what `reflect` does.
std::string toJson(std::span<const u8> file);

} // namespace dxilc::reflect
