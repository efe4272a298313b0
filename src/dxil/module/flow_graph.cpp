#include "dxil/module/flow_graph.h"

#include <algorithm>
#include <utility>

namespace dxilc::dxil {

FlowGraph::FlowGraph(const Function& function)
    : function_(function), nodes_(function.blocks.size()), blockOf_(function.instructions.size()) {
  for (u32 block = 1; block < nodes_.size(); ++block)
    std::fill(blockOf_.begin() + function.blocks[block].begin, blockOf_.begin() + function.blocks[block].end, block);
  findPredecessors();
  sortBlocks();
  findDominators();
  numberTree();
  classifyEdges();
}

template <class Visit> void FlowGraph::forEachEdge(Visit visit) const {
  for (u32 block = 0; block < nodes_.size(); ++block)
    for (const ValueId operand : terminatorOperands(block))
      if (kindOf(operand) == ValueKind::Block)
        visit(block, indexOf(operand));
}

void FlowGraph::findPredecessors() {
  forEachEdge([&](u32, u32 to) { ++nodes_[to].predecessorCount; });
  u32 total = 0;
  for (Node& node : nodes_) {
    node.firstPredecessor = total;
    total += std::exchange(node.predecessorCount, 0);
  }
  predecessors_.resize(total);
  forEachEdge(
      [&](u32 from, u32 to) { predecessors_[nodes_[to].firstPredecessor + nodes_[to].predecessorCount++] = from; });
}

/// The search takes a block's last successor first, so that its first one comes first in the order.
void FlowGraph::sortBlocks() {
  struct Frame {
    u32 block;
    std::span<const ValueId> operandsLeft;
  };
  std::vector<Frame> path{{0, terminatorOperands(0)}};
  nodes_[0].rank = 0;
  order_.reserve(nodes_.size());
  while (!path.empty()) {
    auto& [block, operandsLeft] = path.back();
    if (operandsLeft.empty()) {
      order_.push_back(block);
      path.pop_back();
      continue;
    }
    const ValueId operand = operandsLeft.back();
    operandsLeft = operandsLeft.first(operandsLeft.size() - 1);
    if (kindOf(operand) == ValueKind::Block && !isReachable(indexOf(operand))) {
      nodes_[indexOf(operand)].rank = 0;
      path.push_back({indexOf(operand), terminatorOperands(indexOf(operand))});
    }
  }
  std::ranges::reverse(order_);
  for (u32 rank = 0; rank < order_.size(); ++rank)
    nodes_[order_[rank]].rank = rank;
}

// In a reducible graph the edges that go back change no dominator, so one pass in reverse postorder finds them all.
void FlowGraph::findDominators() {
  for (const u32 block : order().subspan(1)) {
    Node& node = nodes_[block];
    u32 dominator = unreached;
    for (const u32 predecessor : predecessors(block))
      if (nodes_[predecessor].rank < node.rank)
        dominator = dominator == unreached ? predecessor : commonAncestor(dominator, predecessor);
    const Node& parent = nodes_[dominator];
    const Node& above = nodes_[parent.jump];
    node.parent = dominator;
    node.depth = parent.depth + 1;
    node.jump = parent.depth - above.depth == above.depth - nodes_[above.jump].depth ? above.jump : dominator;
  }
}

u32 FlowGraph::commonAncestor(u32 first, u32 second) const {
  if (nodes_[first].depth < nodes_[second].depth)
    std::swap(first, second);
  const u32 depth = nodes_[second].depth;
  while (nodes_[first].depth > depth)
    first = nodes_[nodes_[first].jump].depth >= depth ? nodes_[first].jump : nodes_[first].parent;
  while (first != second) {
    const bool canJump = nodes_[first].jump != nodes_[second].jump;
    first = canJump ? nodes_[first].jump : nodes_[first].parent;
    second = canJump ? nodes_[second].jump : nodes_[second].parent;
  }
  return first;
}

void FlowGraph::numberTree() {
  // First each block's number relative to its parent's, then the sum down the tree.
  for (size_t rank = order_.size() - 1; rank > 0; --rank) {
    Node& node = nodes_[order_[rank]];
    node.treeIndex = nodes_[node.parent].treeSize + 1;
    nodes_[node.parent].treeSize += ++node.treeSize;
  }
  ++nodes_[0].treeSize;
  for (const u32 block : order().subspan(1))
    nodes_[block].treeIndex += nodes_[nodes_[block].parent].treeIndex;
}

void FlowGraph::classifyEdges() {
  forEachEdge([&](u32 from, u32 to) {
    if (!isReachable(from) || nodes_[to].rank > nodes_[from].rank)
      return;
    hasLoops_ = true;
    if (!dominates(to, from))
      irreducibleBlock_ = from;
  });
}

std::vector<bool> FlowGraph::blocksThatCanLeave(std::optional<u32> avoided) const {
  std::vector<bool> canLeave(nodes_.size());
  std::vector<u32> pending;
  auto reach = [&](u32 block) {
    if (block == avoided || canLeave[block])
      return;
    canLeave[block] = true;
    pending.push_back(block);
  };
  for (const u32 block : order_) {
    const Opcode opcode = function_.terminator(function_.blocks[block]).opcode;
    if (opcode == Opcode::Ret || opcode == Opcode::Unreachable)
      reach(block);
  }
  while (!pending.empty()) {
    const u32 block = pending.back();
    pending.pop_back();
    std::ranges::for_each(predecessors(block), reach);
  }
  return canLeave;
}

} // namespace dxilc::dxil
