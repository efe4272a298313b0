#pragma once

#include "snapshots/harness/outcome.h"

namespace dxilc::test {

/// The lines that the file should have, given an outcome for each of its runs.
std::vector<std::string> renderSnapshot(const Snapshot& snapshot, std::span<const Outcome> outcomes);

} // namespace dxilc::test
