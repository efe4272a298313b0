#pragma once

#include "host/driver/compile.h"

#include <memory>

namespace dxilc::link {
class Library;
}

namespace dxilc::driver {

using Library = std::shared_ptr<const link::Library>;

/// Thrown for a damaged library.
struct LibraryError {
  std::string message;
};

/// Decodes a container or bare bitcode. Throws LibraryError.
Library loadLibrary(const std::string& name, std::vector<u8> file);

/// Links the libraries that `options.input` lists, or if there are any those that are `loaded`.
Result linkLibraries(Options options, preprocess::FileSystem& files, std::span<const Library> loaded = {});

} // namespace dxilc::driver
