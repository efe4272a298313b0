#pragma once

#include <span>
#include <string>

namespace dxilc {

/// Takes what follows --batch, and returns whether every job succeeded.
bool runBatch(std::span<const std::string> arguments);

} // namespace dxilc
