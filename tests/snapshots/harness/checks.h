#pragma once

#include "snapshots/harness/snapshot.h"

namespace dxilc::test {

/// The first check for this run that the output does not meet, or null.
const Snapshot::Check* firstFailedCheck(const Snapshot& snapshot, size_t run, std::string_view output);

} // namespace dxilc::test
