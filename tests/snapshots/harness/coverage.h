#pragma once

// Fails the running test for each part of the compiler that no snapshot reaches.

#include "snapshots/harness/snapshot.h"

#include <span>

namespace dxilc::test {

/// Each string literal of the compiler that reads as prose must be within a message that a snapshot expects. Where a
/// file cannot provoke it, as with most limits, a C++ test may hold the whole message. not-provoked.txt lists the
/// exceptions.
void expectEveryMessageProvoked(std::span<const Snapshot> snapshots);

/// Each row of builtins.def must have a line of the form `/*Enumerator*/ call // CHECK: operation`, and one more for
/// each of its overloads, unless a snapshot shows that DXIL lacks it.
void expectEveryBuiltinChecked(std::span<const Snapshot> snapshots);

} // namespace dxilc::test
