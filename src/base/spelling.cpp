#include "base/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace dxilc {
namespace {

size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t substitution = diagonal + ((letter | ' ') == (b[j - 1] | ' ') ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({substitution, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

} // namespace

std::string_view closestSpelling(std::string_view name, std::span<const std::string_view> candidates) {
  constexpr size_t longestName = 100;
  std::string_view best;
  size_t bestDistance = name.size() > longestName ? 0 : name.size() / 3 + 1;
  for (const std::string_view candidate : candidates) {
    if (candidate == name ||
        std::max(candidate.size(), name.size()) - std::min(candidate.size(), name.size()) >= bestDistance)
      continue;
    if (const size_t distance = editDistance(name, candidate); distance < bestDistance) {
      best = candidate;
      bestDistance = distance;
    }
  }
  return best;
}

std::string didYouMean(std::string_view name) { return name.empty() ? "" : fmt::format("; did you mean '{}'?", name); }

} // namespace dxilc
