#pragma once

#include "base/source_manager.h"

namespace dxilc::driver {

/// Whether the word names an operation of DXIL, and nothing of HLSL.
bool namesOnlyDxilOperation(std::string_view word);

/// A finding of the validator, with what the source has at `loc` in place of the name of a DXIL operation.
std::string inTermsOfHlsl(std::string_view finding, SourceLoc loc, const SourceManager& sources);

} // namespace dxilc::driver
