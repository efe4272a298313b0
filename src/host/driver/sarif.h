#pragma once

#include "host/driver/message.h"

namespace dxilc::driver {

/// A log in SARIF 2.1.0 with one run. Each note becomes a related location of the message before it.
std::string writeSarif(std::span<const Diagnostic> diagnostics, const SourceManager& sources);

} // namespace dxilc::driver
