#pragma once

#include "run/testfile/pipeline.h"

namespace dxilc::testfile {

/// Describes each expectation that the buffers do not meet. Empty if they meet all.
std::string describeFailures(const Pipeline& pipeline);

/// The buffers as a YAML document.
std::string printBuffers(const Pipeline& pipeline);

} // namespace dxilc::testfile
