#pragma once

#include "base/small_vector.h"
#include "hlsl/lower/core/place.h"

namespace dxilc::lower {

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
