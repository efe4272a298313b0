#pragma once

#include "host/driver/compile.h"
#include "support/hlsl.h"

namespace dxilc::test {

driver::Result runReoptimizer(std::span<const u8> container, std::vector<std::string> flags = {});
/// The new container, which the validator has accepted.
std::vector<u8> reoptimized(std::span<const u8> container);

/// The text of a library whose entry point `main` is a compute shader.
struct Library {
  /// Types, globals and functions. They can call `void @put(i32)` and `i32 @input(i32)`, and `%dx.types.Handle
  /// @open(%dx.types.Handle*)` on `@output`, `@source`, `@spare` and an element of `[4 x %dx.types.Handle] @buffers`.
  std::string declarations;
  /// Of `main`, without its `ret`.
  std::string body;
  std::string profile = "cs_6_0";
  u32 threads = 1;
};

/// Imports the entry point, and compiles it for the profile.
driver::Result compileEntryOf(const Library& library);
/// The same for the debug module of a library that is compiled from HLSL.
std::vector<u8> debuggableEntryOf(std::string_view source, std::vector<std::string> flags);
Uints runEntryOf(const Library& library, const RunOptions& options = {});
std::string listingOfEntry(const Library& library);

} // namespace dxilc::test
