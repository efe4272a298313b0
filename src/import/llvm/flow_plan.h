#pragma once

#include "base/integers.h"
#include "base/small_vector.h"

#include <vector>

namespace llvm {
class BasicBlock;
class DominatorTree;
class Function;
class Instruction;
} // namespace llvm

namespace dxilc::llvm_import {

/// Where each block of a reducible function goes among nested regions, after Ramsey's "Beyond Relooper" (2022).
/// Blocks are numbered in reverse postorder, and a loop has the number of its header.
class FlowPlan {
public:
  static constexpr u32 none = ~0U;

  struct Node {
    const llvm::BasicBlock* block = nullptr;
    u32 dominator = none;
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
    /// Of a header: the values that are used after its loop, and after no loop around that.
    std::vector<const llvm::Instruction*> escaping;
  };

  FlowPlan(const llvm::Function& function, const llvm::DominatorTree& dominators);

  const std::vector<Node>& nodes() const { return nodes_; }
  u32 instructionCount() const { return instructionCount_; }
  const Node& operator[](u32 number) const { return nodes_[number]; }
  const llvm::Function& function() const;
  /// `none` for a block that nothing reaches.
  u32 numberOf(const llvm::BasicBlock* block) const;
  bool isHeader(u32 number) const { return nodes_[number].loop == number; }
  bool isInside(u32 number, u32 loop) const;

private:
  void findLoop(u32 header);
  void addToLoop(u32 header, SmallVector<u32> pending);
  SmallVector<u32> convergentExitBlocks(u32 header, u32 latch) const;
  u32 exitOf(u32 number, u32 loop) const;
  void place(u32 number);
  void noteWhatLeavesLoops(u32 number);

  std::vector<Node> nodes_;
  std::vector<u32> numbers_;
  u32 instructionCount_ = 0;
  /// The blocks with a wave operation or a derivative that has no convergence token.
  std::vector<u32> convergent_;
};

bool isReducible(const llvm::Function& function, const llvm::DominatorTree& dominators);

} // namespace dxilc::llvm_import
