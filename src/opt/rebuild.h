#pragma once

#include "base/diagnostics.h"
#include "opt/simplifier.h"

namespace dxilc::opt {

/// An [unroll] loop whose end is not in sight.
struct EndlessLoop {
  SourceLoc loc;
  /// The first iteration that is sure to overrun a local array, and so cannot be entered; or `none`.
  u32 overrun = none;
};

struct RebuildOptions {
  Simplifier::Options simplifier;
  /// -Gis.
  bool allPrecise = false;
  bool unrollsMarked = false;
  /// Unrolls small loops, and turns small branches into selects.
  bool reshapes = false;
  /// These end at their overrun, or else stay rolled.
  std::span<const EndlessLoop> endlessLoops;
};

struct Rebuilt {
  Body body;
  /// Control flow changed, so another walk may find more.
  bool reshaped = false;
  /// If there is one, the body is of no use.
  std::optional<EndlessLoop> endlessLoop;
};

/// Writes a body again through a Simplifier, in one walk that also promotes variables, drops the arms that cannot
/// run, unrolls and flattens. It leaves dead code behind. It never moves a wave, quad or resource operation.
Rebuilt rebuild(Module& module, const Body& source, const Structure& structure, const RebuildOptions& options,
                Diagnostics& diagnostics);

} // namespace dxilc::opt
