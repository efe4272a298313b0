#pragma once

namespace dxilc::opt {

struct Options {
  /// False for -Od and -O0, which do only what valid DXIL needs.
  bool enabled = true;
  /// -Gis: every operation is precise.
  bool strictFloats = false;
  /// Before HLSL 2017, an [unroll] that cannot be done is a warning.
  bool unrollFailureIsWarning = false;
  /// Leaves arithmetic on a variable that was never set for the validator to refuse. Not for code that another
  /// optimiser has seen, which may have moved it out of the branch that guards it.
  bool keepsUninitializedReads = false;

  bool operator==(const Options&) const = default;
};

} // namespace dxilc::opt
