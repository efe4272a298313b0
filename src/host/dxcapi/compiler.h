#pragma once

// What the compiler and the linker share.

#include "host/dxcapi/result.h"
#include "host/embed/embed.h"

namespace dxilc::dxcapi {

inline std::span<const WideText> argumentsOf(IDxcCompilerArgs& list) { return {list.GetArguments(), list.GetCount()}; }
std::vector<std::string> narrowAll(std::span<const WideText> arguments);

Ref<Result> resultOf(embed::Outcome outcome);

} // namespace dxilc::dxcapi
