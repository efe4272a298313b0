#pragma once

// The inputs and outputs of a shader as places.

#include "hlsl/lower/core/place.h"
#include "hlsl/lower/d3d/stages/signature.h"

namespace dxilc::lower::d3d {

/// Declares a port, and gives its place. If `type` is not the port's own, it is an array of vertices or primitives.
/// An input that nothing can index is read here, where all the lanes of a quad are running.
const Place* placeOfPort(Context& context, SignatureBuilder& signatures, const sema::Port& port, const Type* type);

/// The `out indices` array of a mesh shader.
const Place* placeOfIndices(Context& context, const Type* type);

} // namespace dxilc::lower::d3d
