#include "base/spelling.h"

#include "base/text.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace dxilc {
namespace {

/// Swapping two neighbours is one edit, and the case of a letter counts for nothing.
size_t editDistance(std::string_view a, std::string_view b) {
  const auto isSame = [&](size_t i, size_t j) { return toLowerCase(a[i - 1]) == toLowerCase(b[j - 1]); };
  std::vector<size_t> older(b.size() + 1), last(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(last);
    last.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j - 1] + !isSame(i, j), last[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && isSame(i, j - 1) && isSame(i - 1, j))
        row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

} // namespace

std::string_view closestSpelling(std::string_view name, std::span<const std::string_view> candidates,
                                 size_t mostEdits) {
  constexpr size_t longestName = 100;
  std::string_view best;
  size_t bestDistance = name.size() > longestName ? 0 : std::min(name.size() / 3, mostEdits) + 1;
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
