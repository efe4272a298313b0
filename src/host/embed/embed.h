#pragma once

// The driver as a guest in another program. Both libraries are built on this.

#include "host/driver/linking.h"
#include "host/embed/cache_pool.h"

#include <functional>

namespace dxilc::embed {

using FileReader = std::function<std::optional<FileContents>(const std::string& path)>;

struct Request {
  std::string_view source;
  /// Used if the arguments name no input. May be empty.
  std::string_view sourceName;
  std::span<const std::string> arguments;
  /// Both run on the caller's stack. The second reads the files that options name, such as that of -setprivate.
  FileReader readHeader;
  FileReader readData;
  /// Whether a header that is not found is looked for on disk with no regard to letter case.
  bool searchesDisk = false;
  /// May be null.
  CachePool* caches = nullptr;
  /// As in driver::DebugOptions.
  bool embedsDebugByDefault = false;
  /// If there are any, they are linked, and there is no source.
  std::span<const driver::Library> libraries;
};

struct Outcome {
  /// Nothing if the arguments were refused.
  std::optional<driver::Options> options;
  driver::Result result;
};

/// Always makes the reflection.
Outcome compile(const Request& request);

/// Throws driver::LibraryError.
driver::Library loadLibrary(const std::string& name, std::span<const u8> file);

/// The result's container is a signed copy of a valid one.
driver::Result validate(std::span<const u8> file);

driver::Result disassemble(std::span<const u8> file);

/// Makes `reflectionJson`.
driver::Result reflect(std::span<const u8> file);

} // namespace dxilc::embed
