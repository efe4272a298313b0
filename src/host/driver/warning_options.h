#pragma once

#include "host/driver/options.h"

namespace dxilc::driver {

/// Obeys -W, -WX, -no-warnings and -ferror-limit.
void configureDiagnostics(Diagnostics& diagnostics, const Options& options);

} // namespace dxilc::driver
