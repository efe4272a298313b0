#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower {

/// What the source says of an entry point. Its functions, its varyings and its sizes are left to the Abi.
ir::EntryPoint describeEntryPoint(const Unit& unit, const sema::Shader& shader);

} // namespace dxilc::lower
