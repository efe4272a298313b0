#pragma once

#include "base/small_vector.h"
#include "hlsl/lower/core/expressions.h"

namespace dxilc::lower {

/// Adds to the module a compute, graphics, mesh or amplification shader: its entry point and its function.
void lowerShader(const Unit& unit, const sema::Function& function, Stage stage);

/// The argument of a parameter that holds thread IDs, as those of compute shaders and nodes do. The builder's location
/// must be the function's.
Operand readThreadParameter(Context& context, const sema::Variable& parameter);

/// What the object parameters of an entry point stand for. The value of a stream is its position here, and a patch
/// is told by its type alone.
struct StageObjects {
  struct Stream {
    const Type* type;
    const Place* vertex;
  };

  SmallVector<Stream, 4> streams;
  const Place* inputPatch = nullptr;
  const Place* outputPatch = nullptr;
};

} // namespace dxilc::lower
