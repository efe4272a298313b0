#pragma once

#include "base/diagnostics.h"
#include "opt/simplifier.h"

namespace dxilc::opt {

/// An [unroll] loop whose end is not in sight.
struct EndlessLoop {
  u32 opener = none;
  /// If set, `iteration` would overrun a local array unless it took this Exit, and so does take it.
  u32 exit = none;
  u32 iteration = none;
};

struct RebuildOptions {
  Simplifier::Options simplifier;
  /// -Gis.
  bool allPrecise = false;
  /// Gives a resource access zero for a value that turns out to be undefined. The validator would refuse it, and
  /// seeing further than DXC must not make an error.
  bool definesResourceOperands = false;
  /// Leaves in place the arithmetic that DXC does not fold when an operand is undefined.
  bool keepsUninitializedReads = false;
  /// What is undefined only from this walk on is a blank that a pass left for paths that never run.
  bool followsSealing = false;
  bool unrollsMarked = false;
  /// Leaves the marked loops whose constants do not show that they end.
  bool unrollsOnlyKnown = false;
  /// Unrolls small loops, and turns small branches into selects.
  bool reshapes = false;
  /// These end at their Exit, or stay rolled if they have none.
  std::span<const EndlessLoop> endlessLoops;
};

struct Rebuilt {
  Body body;
  /// A loop was unrolled or an arm dropped, so another walk may find more.
  bool reshaped = false;
  /// A branch became selects.
  bool flattened = false;
  /// If there is one, the body is of no use.
  std::optional<EndlessLoop> endlessLoop;
};

/// Writes a body again through a Simplifier, in one walk that also promotes variables, drops the arms that cannot
/// run, unrolls and flattens.
/// Needs: the source's Structure. Keeps: the source. Leaves dead code in the new body.
/// Never speculates a wave, quad or resource operation.
Rebuilt rebuild(Module& module, const Body& source, const Structure& structure, const RebuildOptions& options,
                Diagnostics& diagnostics);

} // namespace dxilc::opt
