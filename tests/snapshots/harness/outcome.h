#pragma once

#include "host/driver/compile.h"
#include "snapshots/harness/snapshot.h"

namespace dxilc::test {

/// What one RUN line gives.
struct Outcome {
  std::vector<driver::Message> messages;
  /// The report, and the listing or the preprocessed text. Empty after an error.
  std::string output;
};

/// Throws std::runtime_error for what no snapshot may record: an internal error, or a container that is not valid.
Outcome compileSnapshot(const Snapshot& snapshot, const Snapshot::Run& run);

/// The name under which the compiler knows the file.
std::string inputNameOf(const Snapshot& snapshot);

} // namespace dxilc::test
