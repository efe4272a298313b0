#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace dxilc {

/// The items between the separators, without the empty ones.
inline std::vector<std::string_view> splitList(std::string_view text, char separator) {
  std::vector<std::string_view> items;
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    if (end > start)
      items.push_back(text.substr(start, end - start));
  }
  return items;
}

} // namespace dxilc
