// The built-in variables that semantics stand for.

#pragma once

#include "hlsl/lower/core/context.h"
#include "hlsl/sema/shader.h"
#include "ops/spirv.h"

namespace dxilc::lower::vulkan {

bool lacksPerspective(ops::Interpolation mode);

/// Nothing for a varying that has a location.
std::optional<spv::BuiltIn> builtinOf(const sema::Varying& varying, ops::SignaturePoint point);

/// The type that Vulkan demands, for one vertex. An integer keeps the sign of `written`, where it can.
const Type* typeOfBuiltin(Context& context, spv::BuiltIn builtin, const Type* written);

} // namespace dxilc::lower::vulkan
