#include "dxil/container/dxc_row_order.h"

#include <algorithm>
#include <tuple>

namespace dxilc::container {
namespace {

bool rowPrecedes(const SignatureRow& a, const SignatureRow& b) {
  return std::tie(a.stream, a.registerIndex, a.nameOffset) < std::tie(b.stream, b.registerIndex, b.nameOffset);
}

SignatureRow& medianOf(SignatureRow& a, SignatureRow& b, SignatureRow& c) {
  if (rowPrecedes(a, b))
    return rowPrecedes(b, c) ? b : rowPrecedes(a, c) ? c : a;
  return rowPrecedes(a, c) ? a : rowPrecedes(b, c) ? c : b;
}

/// Quicksort with Hoare's partition, down to short runs. It is this part that moves rows which tie past each other.
void partitionIntoRuns(std::span<SignatureRow> rows) {
  constexpr size_t longestRun = 16;
  while (rows.size() > longestRun) {
    std::swap(rows[0], medianOf(rows[1], rows[rows.size() / 2], rows.back()));
    size_t low = 1;
    for (size_t high = rows.size() - 1;; std::swap(rows[low++], rows[high--])) {
      while (rowPrecedes(rows[low], rows[0]))
        ++low;
      while (rowPrecedes(rows[0], rows[high]))
        --high;
      if (low >= high)
        break;
    }
    // Only the shorter side takes stack.
    const bool isFirstShorter = low < rows.size() / 2;
    partitionIntoRuns(isFirstShorter ? rows.first(low) : rows.subspan(low));
    rows = isFirstShorter ? rows.subspan(low) : rows.first(low);
  }
}

} // namespace

void sortRowsAsDxcDoes(std::span<SignatureRow> rows) {
  partitionIntoRuns(rows);
  std::ranges::stable_sort(rows, rowPrecedes);
}

} // namespace dxilc::container
