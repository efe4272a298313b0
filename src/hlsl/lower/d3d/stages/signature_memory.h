#pragma once

// The inputs and outputs of a shader as places.

#include "hlsl/lower/core/place.h"
#include "hlsl/lower/d3d/stages/signature.h"

namespace dxilc::lower::d3d {

/// The place of a port, whose leaves `access` reads or writes. If `type` is not the port's own, it is an array of
/// vertices or primitives. An input that nothing can index is read here, where all the lanes of a quad are running.
const Place* placeOfPort(Context& context, const Port& port, std::span<Varying> varyings, const Type* type, Op access);

/// The `out indices` array of a mesh shader.
const Place* placeOfIndices(Context& context, const Type* type);

} // namespace dxilc::lower::d3d
