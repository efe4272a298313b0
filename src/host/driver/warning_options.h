#pragma once

#include "host/driver/options.h"

namespace dxilc::driver {

/// Obeys -W, -WX, -no-warnings and -ferror-limit. A warning that dxilc never gives may be named, and changes nothing.
void configureDiagnostics(Diagnostics& diagnostics, const Options& options);

} // namespace dxilc::driver
