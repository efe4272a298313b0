#pragma once

#include "dxil/container/container.h"

#include <optional>

// Streams in the format of RFC 1950.

namespace dxilc::container {

std::vector<u8> compress(Bytes data);

/// Nothing unless the stream is whole and gives exactly `size` bytes. A size that the stream is too short to give is
/// refused before any memory is taken.
std::optional<std::vector<u8>> decompress(Bytes stream, size_t size);

} // namespace dxilc::container
