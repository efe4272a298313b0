#pragma once

#include "hlsl/sema/check.h"
#include "host/driver/options.h"

namespace dxilc::driver {

inline sema::Options checkerOptionsOf(const Options& options) {
  Target target = options.source.target;
  if (target.stage != Stage::Library)
    target.stage = Stage::Invalid;
  return {.target = target,
          .language = options.source.language,
          .rowMajorByDefault = options.rowMajor,
          .backwardCompatible = options.backwardCompatible,
          .payloadQualifiers = options.payloadQualifiers};
}

} // namespace dxilc::driver
