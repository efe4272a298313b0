#pragma once

#include "base/integers.h"
#include "base/small_vector.h"

#include <functional>
#include <vector>

namespace dxilc::flow {

inline constexpr u32 none = ~0U;

/// A block of a reducible function. Those that the first one reaches are numbered in reverse postorder.
struct Block {
  u32 dominator = none;
  SmallVector<u32, 2> successors;
};

/// Where each block goes among nested regions, after Ramsey's "Beyond Relooper" (2022). A loop has the number of its
/// header.
class Plan {
public:
  struct Node : Block {
    SmallVector<u32, 2> predecessors;
    /// The innermost loop that holds it, which for a header is its own.
    u32 loop = none;
    /// Of a header.
    u32 outerLoop = none;
    /// How many blocks it dominates.
    u32 weight = 1;
    /// Whether it stands in the place of the one jump to it.
    bool isInline = false;
    /// What comes after its terminator's region, in order.
    SmallVector<u32, 2> merges;
    /// Of a header: what comes after its loop, in order.
    SmallVector<u32, 2> followers;
    /// Of a header: where the jumps out of its loop go, in order.
    SmallVector<u32, 2> exits;
  };

  /// Gives the blocks on the way out of a loop that must stay within it. The plan so far has only that loop and those
  /// with later headers.
  using KeptBlocks = std::function<SmallVector<u32>(const Plan& plan, u32 header, u32 lastLatch)>;

  Plan() = default;
  explicit Plan(std::vector<Block> blocks, const KeptBlocks& keptBlocks = {});

  u32 size() const { return static_cast<u32>(nodes_.size()); }
  const Node& operator[](u32 number) const { return nodes_[number]; }
  bool isHeader(u32 number) const { return nodes_[number].loop == number; }
  bool isInside(u32 number, u32 loop) const;
  /// The outermost loop that holds the first block and not the second, or `none`.
  u32 loopLeft(u32 from, u32 to) const;

private:
  void findLoop(u32 header, const KeptBlocks& keptBlocks);
  void addToLoop(u32 header, SmallVector<u32> pending);
  void place(u32 number);
  void noteExits(u32 number);

  std::vector<Node> nodes_;
};

} // namespace dxilc::flow
