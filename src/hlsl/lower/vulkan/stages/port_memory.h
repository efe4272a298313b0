#pragma once

#include "hlsl/lower/core/place.h"
#include "hlsl/lower/vulkan/layout.h"
#include "ops/spirv.h"

namespace dxilc::lower::vulkan {

/// Where a varying is.
struct StageVariable {
  u32 resource = 0;
  /// Of the whole variable.
  const Type* stored = nullptr;
  /// As HLSL has it, for one vertex, and with the arrays of the structs around it.
  const Type* written = nullptr;
  /// Among the scalars of one vertex. Only clip and cull distances share a variable.
  u32 firstSlot = 0;
  spv::BuiltIn builtin = spv::BuiltIn::Max;
  bool isPerVertex = false;
  bool isPrecise = false;
};

/// `variables` has one for each varying. If `awaitsVertex`, the type is an array of vertices or primitives.
const Place* placeOfVaryings(Context& context, const Type* type, const StageVariable* variables, bool awaitsVertex,
                             bool isInput);

} // namespace dxilc::lower::vulkan
