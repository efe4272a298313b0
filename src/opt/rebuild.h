#pragma once

#include "base/diagnostics.h"
#include "opt/simplifier.h"

namespace dxilc::opt {

struct RebuildOptions {
  Simplifier::Options simplifier;
  /// -Gis.
  bool allPrecise = false;
  /// Unrolls the loops that ask for it, but for those at the locations in `leftRolled`.
  bool unrollsMarked = false;
  /// Unrolls small loops, and turns small branches into selects.
  bool reshapes = false;
  std::span<const SourceLoc> leftRolled;
};

struct Rebuilt {
  Body body;
  /// Control flow changed, so another walk may find more.
  bool reshaped = false;
  /// An [unroll] loop whose end is not in sight. If there is one, the body is of no use.
  std::optional<SourceLoc> endlessLoop;
};

/// Writes a body again through a Simplifier, in one walk that also promotes variables, drops the arms that cannot
/// run, unrolls and flattens. It leaves dead code behind. It never moves a wave, quad or resource operation.
Rebuilt rebuild(Module& module, const Body& source, const Structure& structure, const RebuildOptions& options,
                Diagnostics& diagnostics);

} // namespace dxilc::opt
