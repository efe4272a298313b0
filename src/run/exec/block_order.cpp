#include "run/exec/block_order.h"

#include <algorithm>

namespace dxilc::exec {
namespace {

constexpr u32 noBlock = ~0U;
using BlockLists = std::vector<std::vector<u32>>;

BlockLists successorsOf(const dxil::Function& function) {
  BlockLists successors(function.blocks.size());
  for (size_t block = 0; block < successors.size(); ++block)
    for (const dxil::ValueId operand : function.operands(function.terminator(function.blocks[block])))
      if (kindOf(operand) == dxil::ValueKind::Block)
        successors[block].push_back(indexOf(operand));
  return successors;
}

/// Takes the last successor first, so that the first one comes first in the result.
std::vector<u32> reversePostorder(BlockLists unvisited) {
  std::vector<u32> order;
  std::vector<bool> seen(unvisited.size());
  std::vector<u32> path{0};
  seen[0] = true;
  while (!path.empty()) {
    std::vector<u32>& rest = unvisited[path.back()];
    if (rest.empty()) {
      order.push_back(path.back());
      path.pop_back();
      continue;
    }
    if (!seen[rest.back()]) {
      seen[rest.back()] = true;
      path.push_back(rest.back());
    }
    rest.pop_back();
  }
  std::ranges::reverse(order);
  return order;
}

/// Blocks are named by their rank in reverse postorder.
struct LoopForest {
  explicit LoopForest(const BlockLists& predecessors)
      : enclosingHeader(predecessors.size(), noBlock), isHeader(predecessors.size()) {
    for (u32 header = predecessors.size(); header-- > 0;)
      collectLoop(header, predecessors);
  }

  /// Walks back from the latches. Inner loops are already known, and stand for their blocks.
  void collectLoop(u32 header, const BlockLists& predecessors) {
    std::vector<u32> work = predecessors[header];
    while (!work.empty()) {
      u32 block = work.back();
      work.pop_back();
      if (block < header)
        continue;
      isHeader[header] = true;
      while (enclosingHeader[block] != noBlock)
        block = enclosingHeader[block];
      if (block == header)
        continue;
      enclosingHeader[block] = header;
      work.insert(work.end(), predecessors[block].begin(), predecessors[block].end());
    }
  }

  /// For a header, that of the next loop out.
  std::vector<u32> enclosingHeader;
  std::vector<bool> isHeader;
};

} // namespace

std::vector<Position> orderBlocks(const dxil::Function& function) {
  const BlockLists successors = successorsOf(function);
  const std::vector<u32> blocks = reversePostorder(successors);
  const u32 count = blocks.size();
  std::vector<u32> rankOf(successors.size());
  for (u32 rank = 0; rank < count; ++rank)
    rankOf[blocks[rank]] = rank;
  BlockLists predecessors(count);
  for (u32 rank = 0; rank < count; ++rank)
    for (const u32 successor : successors[blocks[rank]])
      predecessors[rankOf[successor]].push_back(rank);

  // The members of each loop, and then of the function, last first.
  const LoopForest loops(predecessors);
  BlockLists members(count + 1);
  for (u32 rank = count; rank-- > 0;)
    members[std::min(loops.enclosingHeader[rank], count)].push_back(rank);

  std::vector<Position> order;
  for (std::vector<u32> open{count}; !open.empty();) {
    std::vector<u32>& rest = members[open.back()];
    if (rest.empty()) {
      if (open.back() != count)
        order.push_back({blocks[open.back()], true, true});
      open.pop_back();
      continue;
    }
    order.push_back({blocks[rest.back()], loops.isHeader[rest.back()], false});
    if (loops.isHeader[rest.back()])
      open.push_back(rest.back());
    rest.pop_back();
  }
  return order;
}

} // namespace dxilc::exec
