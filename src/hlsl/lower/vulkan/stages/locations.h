#pragma once

#include "hlsl/lower/core/context.h"
#include "hlsl/sema/shader.h"

namespace dxilc::lower::vulkan {

/// An input or an output that is no built-in.
struct Located {
  u32 resource;
  /// Of one vertex.
  const Type* type;
  const sema::Varying* varying;
  /// With its index.
  std::string semantic;
  bool isPerPatch;
};

/// Whether several variables may share a location.
bool packsLocations(const Context& context, bool areInputs);

/// Decorates the inputs of a shader, or its outputs, as DXC does. They come in the order of their declarations.
void assignLocations(Context& context, std::vector<Located> variables, bool areInputs);

} // namespace dxilc::lower::vulkan
