#pragma once

#include "base/integers.h"

namespace dxilc {

/// Chooses a limit on recursion. WebAssembly runs on its JavaScript engine's stack, which may have only 500 KB.
constexpr u32 nestingLimit([[maybe_unused]] u32 native, [[maybe_unused]] u32 inWebAssembly) {
#ifdef __wasm__
  return inWebAssembly;
#else
  return native;
#endif
}

} // namespace dxilc
