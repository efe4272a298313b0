#pragma once

#include "import/flow/plan.h"

namespace llvm {
class BasicBlock;
class DominatorTree;
class Function;
class Instruction;
} // namespace llvm

namespace dxilc::llvm_import {

/// The blocks of a reducible function, with the numbers that they have in its flow::Plan.
class FlowPlan {
public:
  static constexpr u32 none = flow::none;

  struct Node {
    const llvm::BasicBlock* block = nullptr;
    /// Of a header: the values that are used after its loop, and after no loop around that.
    std::vector<const llvm::Instruction*> escaping;
  };

  FlowPlan(const llvm::Function& function, const llvm::DominatorTree& dominators);

  const std::vector<Node>& nodes() const { return nodes_; }
  const flow::Plan& regions() const { return regions_; }
  u32 instructionCount() const { return instructionCount_; }
  const Node& operator[](u32 number) const { return nodes_[number]; }
  const llvm::Function& function() const;
  /// `none` for a block that nothing reaches.
  u32 numberOf(const llvm::BasicBlock* block) const;

private:
  SmallVector<u32> convergentExitBlocks(const flow::Plan& loops, u32 header, u32 latch) const;
  void noteEscapingValues(u32 number);

  std::vector<Node> nodes_;
  std::vector<u32> numbers_;
  flow::Plan regions_;
  u32 instructionCount_ = 0;
  /// The blocks with a wave operation or a derivative that has no convergence token.
  std::vector<u32> convergent_;
};

bool isReducible(const llvm::Function& function, const llvm::DominatorTree& dominators);

} // namespace dxilc::llvm_import
