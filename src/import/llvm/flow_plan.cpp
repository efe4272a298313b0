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
    const llvm::DomTreeNode* dominator = dominators.getNode(block)->getIDom();
    nodes_.push_back({.block = block, .dominator = dominator ? numberOf(dominator->getBlock()) : none});
    for (const llvm::Instruction& instruction : *block) {
      ++instructionCount_;
      if (dependsOnLanesWithoutToken(instruction) && (convergent_.empty() || convergent_.back() != number))
        convergent_.push_back(number);
    }
  }
  for (u32 number = static_cast<u32>(nodes_.size()); number-- > 1;) {
    nodes_[nodes_[number].dominator].weight += nodes_[number].weight;
    findLoop(number);
  }
  for (u32 number = 1; number < nodes_.size(); ++number) {
    place(number);
    if (nodes_[number].loop != none)
      noteWhatLeavesLoops(number);
  }
}

u32 FlowPlan::numberOf(const llvm::BasicBlock* block) const { return numbers_[block->getNumber()]; }

bool FlowPlan::isInside(u32 number, u32 loop) const {
  u32 around = nodes_[number].loop;
  while (around != none && around > loop)
    around = nodes_[around].outerLoop;
  return around == loop || loop == none;
}

/// Needs: every loop with a later header has been found.
void FlowPlan::findLoop(u32 header) {
  SmallVector<u32> latches;
  for (const llvm::BasicBlock* block : llvm::predecessors(nodes_[header].block))
    if (const u32 number = numberOf(block); number != none && number >= header)
      latches.push_back(number);
  if (latches.empty())
    return;
  nodes_[header].loop = header;
  addToLoop(header, latches);
  addToLoop(header, convergentExitBlocks(header, *std::max_element(latches.begin(), latches.end())));
}

/// Adds the blocks, and all that lead to them from the header.
void FlowPlan::addToLoop(u32 header, SmallVector<u32> pending) {
  while (!pending.empty()) {
    u32 number = pending.back();
    pending.pop_back();
    if (number == none || isInside(number, header))
      continue;
    if (nodes_[number].loop == none) {
      nodes_[number].loop = header;
    } else {
      for (number = nodes_[number].loop; nodes_[number].outerLoop != none;)
        number = nodes_[number].outerLoop;
      nodes_[number].outerLoop = header;
    }
    for (const llvm::BasicBlock* block : llvm::predecessors(nodes_[number].block))
      pending.push_back(numberOf(block));
  }
}

/// A successor of the block that is outside the loop, or `none`.
u32 FlowPlan::exitOf(u32 number, u32 loop) const {
  for (const llvm::BasicBlock* next : llvm::successors(nodes_[number].block))
    if (!isInside(numberOf(next), loop))
      return numberOf(next);
  return none;
}

/// The blocks on the way out of a loop that must run with the lanes of one iteration. A convergence token tells
/// exactly. With none, the loop's own test is taken to lead out of it, and other exits to be `break` or `return`.
SmallVector<u32> FlowPlan::convergentExitBlocks(u32 header, u32 latch) const {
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
      if (user->getType()->isTokenTy() && place != none && !isHeader(place))
        tokens.push_back(user);
    }
  }

  const u32 latchExit = exitOf(latch, header);
  const u32 ownExit = latchExit != none ? latchExit : exitOf(header, header);
  for (const u32 user : convergent_) {
    if (user < header || isInside(user, header))
      continue;
    u32 exit = user;
    bool followsBreak = false;
    while (exit > header && !isInside(nodes_[exit].dominator, header)) {
      exit = nodes_[exit].dominator;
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

void FlowPlan::noteWhatLeavesLoops(u32 number) {
  const llvm::BasicBlock* block = nodes_[number].block;
  for (const llvm::BasicBlock* next : llvm::successors(block)) {
    const u32 target = numberOf(next);
    for (u32 loop = nodes_[number].loop; loop != none && !isInside(target, loop); loop = nodes_[loop].outerLoop) {
      SmallVector<u32, 2>& exits = nodes_[loop].exits;
      if (const auto place = llvm::lower_bound(exits, target); place == exits.end() || *place != target)
        exits.insert(place, target);
    }
  }
  for (const llvm::Instruction& instruction : *block) {
    u32 left = none, around = nodes_[number].loop;
    for (const llvm::Use& use : instruction.uses()) {
      const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
      const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
      const u32 place = numberOf(phi ? phi->getIncomingBlock(use) : user->getParent());
      while (place != none && around != none && !isInside(place, around))
        left = std::exchange(around, nodes_[around].outerLoop);
    }
    if (left != none)
      nodes_[left].escaping.push_back(&instruction);
  }
}

void FlowPlan::place(u32 number) {
  Node& node = nodes_[number];
  const u32 home = isHeader(number) ? node.outerLoop : node.loop;
  if (u32 left = nodes_[node.dominator].loop; left != home) {
    while (nodes_[left].outerLoop != home)
      left = nodes_[left].outerLoop;
    nodes_[left].followers.push_back(number);
    return;
  }
  node.isInline = llvm::all_of(llvm::predecessors(node.block), [&](const llvm::BasicBlock* block) {
    return numberOf(block) == node.dominator || numberOf(block) >= number;
  });
  if (!node.isInline)
    nodes_[node.dominator].merges.push_back(number);
}

const llvm::Function& FlowPlan::function() const { return *nodes_.front().block->getParent(); }

} // namespace dxilc::llvm_import
