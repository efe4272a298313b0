#pragma once

#include <string>
#include <vector>

namespace dxilc {

/// Runs the jobs of the file that follows --batch, and returns whether all succeeded. The arguments that are not the
/// batch's own go to each job.
bool runBatch(std::vector<std::string> arguments);

} // namespace dxilc
