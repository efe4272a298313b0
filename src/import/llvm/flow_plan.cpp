#include "import/llvm/flow_plan.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsDirectX.h>

namespace dxilc::llvm_import {
namespace {

bool dependsOnLanesWithoutToken(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return call && call->isConvergent() && !call->getType()->isVoidTy() && !call->getType()->isTokenTy() &&
         !call->getConvergenceControlToken();
}

/// Unoptimised IR gives `break` a jump of its own, from the code before it to the code after the loop.
bool endsInBreak(const llvm::BasicBlock& block) {
  const llvm::BasicBlock* next = block.getSingleSuccessor();
  return next && next->getSinglePredecessor();
}

/// A successor of the block that is outside the loop, or `none`.
u32 exitOf(const flow::Plan& loops, u32 number, u32 loop) {
  for (const u32 next : loops[number].successors)
    if (!loops.isInside(next, loop))
      return next;
  return flow::none;
}

} // namespace

bool isReducible(const llvm::Function& function, const llvm::DominatorTree& dominators) {
  std::vector<bool> isSeen(function.getMaxBlockNumber());
  for (const llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
    isSeen[block->getNumber()] = true;
    for (const llvm::BasicBlock* next : llvm::successors(block))
      if (isSeen[next->getNumber()] && !dominators.dominates(next, block))
        return false;
  }
  return true;
}

FlowPlan::FlowPlan(const llvm::Function& function, const llvm::DominatorTree& dominators)
    : numbers_(function.getMaxBlockNumber(), none) {
  nodes_.reserve(numbers_.size());
  for (const llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
    const u32 number = numbers_[block->getNumber()] = static_cast<u32>(nodes_.size());
    nodes_.push_back({block});
    for (const llvm::Instruction& instruction : *block) {
      ++instructionCount_;
      if (dependsOnLanesWithoutToken(instruction) && (convergent_.empty() || convergent_.back() != number))
        convergent_.push_back(number);
    }
  }
  std::vector<flow::Block> blocks;
  blocks.reserve(nodes_.size());
  for (const Node& node : nodes_) {
    const llvm::DomTreeNode* dominator = dominators.getNode(node.block)->getIDom();
    blocks.push_back({dominator ? numberOf(dominator->getBlock()) : none});
    for (const llvm::BasicBlock* next : llvm::successors(node.block))
      blocks.back().successors.push_back(numberOf(next));
  }
  regions_ = flow::Plan(std::move(blocks), std::bind_front(&FlowPlan::convergentExitBlocks, this));
  for (u32 number = 1; number < nodes_.size(); ++number)
    if (regions_[number].loop != none)
      noteEscapingValues(number);
}

u32 FlowPlan::numberOf(const llvm::BasicBlock* block) const { return numbers_[block->getNumber()]; }

/// The blocks on the way out of a loop that must run with the lanes of one iteration. A convergence token tells
/// exactly. With none, the loop's own test is taken to lead out of it, and other exits to be `break` or `return`.
SmallVector<u32> FlowPlan::convergentExitBlocks(const flow::Plan& loops, u32 header, u32 latch) const {
  SmallVector<u32> found;
  SmallVector<const llvm::Value*> tokens;
  for (const llvm::Instruction& heart : *nodes_[header].block)
    if (heart.getType()->isTokenTy())
      tokens.push_back(&heart);
  for (size_t i = 0; i < tokens.size(); ++i) {
    for (const llvm::User* user : tokens[i]->users()) {
      const u32 place = numberOf(llvm::cast<llvm::Instruction>(user)->getParent());
      found.push_back(place);
      // The token of a loop that no longer repeats stands for the one that it was made from.
      if (user->getType()->isTokenTy() && place != none && !loops.isHeader(place))
        tokens.push_back(user);
    }
  }

  const u32 latchExit = exitOf(loops, latch, header);
  const u32 ownExit = latchExit != none ? latchExit : exitOf(loops, header, header);
  for (const u32 user : convergent_) {
    if (user < header || loops.isInside(user, header))
      continue;
    u32 exit = user;
    bool followsBreak = false;
    while (exit > header && !loops.isInside(loops[exit].dominator, header)) {
      exit = loops[exit].dominator;
      followsBreak |= endsInBreak(*nodes_[exit].block);
    }
    if (exit < header || followsBreak || !nodes_[exit].block->getUniquePredecessor())
      continue;
    const bool isSideExit = ownExit != none && exit != ownExit;
    if (isSideExit || (user == exit && endsInBreak(*nodes_[exit].block)))
      found.push_back(user);
  }
  return found;
}

void FlowPlan::noteEscapingValues(u32 number) {
  for (const llvm::Instruction& instruction : *nodes_[number].block) {
    // An outer loop has a lower number.
    u32 left = none;
    for (const llvm::Use& use : instruction.uses()) {
      const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
      const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
      if (const u32 place = numberOf(phi ? phi->getIncomingBlock(use) : user->getParent()); place != none)
        left = std::min(left, regions_.loopLeft(number, place));
    }
    if (left != none)
      nodes_[left].escaping.push_back(&instruction);
  }
}

const llvm::Function& FlowPlan::function() const { return *nodes_.front().block->getParent(); }

} // namespace dxilc::llvm_import
