#pragma once

#include "dxil/module/function.h"

#include <optional>

namespace dxilc::dxil {

/// The edges between the blocks of a function, and its dominator tree. Each block must end in a terminator.
class FlowGraph {
public:
  explicit FlowGraph(const Function& function);

  u32 blockOf(u32 instruction) const { return blockOf_[instruction]; }
  /// One for each edge, so a block may appear twice.
  std::span<const u32> predecessors(u32 block) const {
    return std::span(predecessors_).subspan(nodes_[block].firstPredecessor, nodes_[block].predecessorCount);
  }
  bool isReachable(u32 block) const { return nodes_[block].rank != unreached; }

  /// A block with an edge into the middle of a loop. If there is one, `dominates` may wrongly say yes.
  std::optional<u32> irreducibleBlock() const { return irreducibleBlock_; }
  /// Every block dominates itself and each unreachable block.
  bool dominates(u32 first, u32 second) const {
    return !isReachable(second) || nodes_[second].treeIndex - nodes_[first].treeIndex < nodes_[first].treeSize;
  }
  /// Of a reachable block other than the first.
  u32 dominatorOf(u32 block) const { return nodes_[block].parent; }
  bool instructionDominates(u32 first, u32 second) const {
    return blockOf(first) == blockOf(second) ? first < second : dominates(blockOf(first), blockOf(second));
  }

  bool hasLoops() const { return hasLoops_; }
  /// For each block, whether some path from it leaves the function without passing through `avoided`.
  std::vector<bool> blocksThatCanLeave(std::optional<u32> avoided = {}) const;
  /// The reachable blocks, in reverse postorder.
  std::span<const u32> order() const { return order_; }
  /// A reachable block's position in that order.
  u32 rankOf(u32 block) const { return nodes_[block].rank; }

private:
  static constexpr u32 unreached = ~0U;

  struct Node {
    u32 firstPredecessor = 0;
    u32 predecessorCount = 0;
    /// The position in `order_`.
    u32 rank = unreached;
    u32 parent = 0;
    /// A farther ancestor, by which common ancestors are found in logarithmic time (Myers, 1983).
    u32 jump = 0;
    u32 depth = 0;
    /// Its subtree of the dominator tree has the preorder numbers from `treeIndex` on.
    u32 treeIndex = 0;
    u32 treeSize = 0;
  };

  std::span<const ValueId> terminatorOperands(u32 block) const {
    return function_.operands(function_.terminator(function_.blocks[block]));
  }
  template <class Visit> void forEachEdge(Visit visit) const;
  void findPredecessors();
  void sortBlocks();
  void findDominators();
  u32 commonAncestor(u32 first, u32 second) const;
  void numberTree();
  void classifyEdges();

  const Function& function_;
  std::vector<Node> nodes_;
  std::vector<u32> blockOf_;
  std::vector<u32> predecessors_;
  std::vector<u32> order_;
  std::optional<u32> irreducibleBlock_;
  bool hasLoops_ = false;
};

} // namespace dxilc::dxil
