#pragma once

#include "base/integers.h"

#include <algorithm>
#include <span>
#include <vector>

namespace dxilc::exec {

struct Access {
  enum class Kind : u8 {
    Read,
    /// A read of coherent memory that is made to learn of other groups' progress.
    Poll,
    /// A store of the value that the last store left.
    Repeat,
    Write,
    Atomic
  };

  /// Counts the steps of the dispatch that touch shared memory. Zero if there was no access.
  u32 time = 0;
  /// Indexes Program::origins.
  u32 origin = 0;
  /// Within its group, in the order of the lanes.
  u16 thread = 0;
  Kind kind = Kind::Read;
  bool isCoherent = false;

  bool onlyReads() const { return kind <= Kind::Poll; }
};

/// Holds `Count` accesses for each cell of a memory, and takes room only for the pages that are used.
template <size_t Count> class AccessTable {
public:
  std::span<Access, Count> operator[](u64 cell) {
    if (cell / pageSize >= pages_.size())
      pages_.resize(cell / pageSize + 1);
    std::vector<Access>& page = pages_[cell / pageSize];
    if (page.empty())
      page.resize(pageSize * Count);
    return std::span<Access, Count>(&page[cell % pageSize * Count], Count);
  }

  /// Empty if the cell's page has not been used.
  std::span<Access> find(u64 cell) {
    if (cell / pageSize >= pages_.size() || pages_[cell / pageSize].empty())
      return {};
    return {&pages_[cell / pageSize][cell % pageSize * Count], Count};
  }

  /// Makes two cells of each.
  void split() {
    AccessTable halves;
    for (u64 cell = 0; cell < pages_.size() * pageSize * 2; ++cell)
      if (const std::span<Access> accesses = find(cell / 2); !accesses.empty())
        std::ranges::copy(accesses, halves[cell].begin());
    *this = std::move(halves);
  }

private:
  static constexpr u64 pageSize = 256;

  std::vector<std::vector<Access>> pages_;
};

/// The accesses to one memory that a later one may race with. Two reads by different threads stand for all, since any
/// thread differs from one of them, and likewise two atomic operations.
struct AccessHistory {
  /// Makes the cells no larger than an access.
  void fit(u32 size) {
    for (; size >> cellShift == 0; --cellShift) {
      writes.split();
      reads.split();
      atomics.split();
    }
  }

  u32 cellShift = 2;
  AccessTable<1> writes;
  AccessTable<2> reads;
  AccessTable<2> atomics;
};

} // namespace dxilc::exec
