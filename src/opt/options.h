#pragma once

namespace dxilc::opt {

struct Options {
  /// False for -Od and -O0, which do only what valid DXIL needs.
  bool enabled = true;
  /// -Gis: every operation is precise.
  bool strictFloats = false;
  /// Before HLSL 2017, an [unroll] that cannot be done is a warning.
  bool unrollFailureIsWarning = false;
};

} // namespace dxilc::opt
