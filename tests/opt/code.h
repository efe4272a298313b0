#pragma once

#include "support/hlsl.h"

namespace dxilc::test {

inline size_t occurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

/// The instructions of a shader's entry point.
inline std::string entryOf(std::string_view source, std::string_view flags = {}) {
  const std::string listing = listingOf(source, flags);
  const size_t start = listing.find("define void");
  return listing.substr(start, listing.find("\n}", start) - start);
}

inline std::string codeOf(std::string_view body, std::string_view type = "uint", std::string_view declarations = {},
                          std::string_view flags = {}) {
  return entryOf(shaderAround(body, type, declarations), flags);
}

} // namespace dxilc::test
