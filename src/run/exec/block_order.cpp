#include "run/exec/block_order.h"

#include "dxil/module/flow_graph.h"

#include <algorithm>

namespace dxilc::exec {
namespace {

constexpr u32 noBlock = ~0U;

/// The natural loops of a function, as facts about each block.
struct LoopForest {
  LoopForest(const dxil::FlowGraph& graph, size_t blockCount)
      : enclosingHeader(blockCount, noBlock), isHeader(blockCount) {
    for (size_t rank = graph.order().size(); rank-- > 0;)
      collectLoop(graph, graph.order()[rank]);
  }

  /// Walks back from the latches. Inner loops are already known, and stand for their blocks.
  void collectLoop(const dxil::FlowGraph& graph, u32 header) {
    std::vector<u32> work(graph.predecessors(header).begin(), graph.predecessors(header).end());
    while (!work.empty()) {
      u32 block = work.back();
      work.pop_back();
      if (!graph.isReachable(block) || graph.rankOf(block) < graph.rankOf(header))
        continue;
      isHeader[header] = true;
      while (enclosingHeader[block] != noBlock)
        block = enclosingHeader[block];
      if (block == header)
        continue;
      enclosingHeader[block] = header;
      work.insert(work.end(), graph.predecessors(block).begin(), graph.predecessors(block).end());
    }
  }

  /// For a header, that of the next loop out.
  std::vector<u32> enclosingHeader;
  std::vector<bool> isHeader;
};

} // namespace

std::vector<Position> orderBlocks(const dxil::Function& function) {
  const dxil::FlowGraph graph(function);
  const LoopForest loops(graph, function.blocks.size());

  // The members of each loop, and then of the function, last first.
  const u32 wholeFunction = function.blocks.size();
  std::vector<std::vector<u32>> members(wholeFunction + 1);
  std::for_each(graph.order().rbegin(), graph.order().rend(),
                [&](u32 block) { members[std::min(loops.enclosingHeader[block], wholeFunction)].push_back(block); });

  std::vector<Position> order;
  for (std::vector<u32> open{wholeFunction}; !open.empty();) {
    std::vector<u32>& rest = members[open.back()];
    if (rest.empty()) {
      if (open.back() != wholeFunction)
        order.push_back({.block = open.back(), .isLoopHeader = true, .isLoopEnd = true});
      open.pop_back();
      continue;
    }
    const u32 block = rest.back();
    rest.pop_back();
    order.push_back({.block = block, .isLoopHeader = loops.isHeader[block]});
    if (loops.isHeader[block])
      open.push_back(block);
  }
  return order;
}

} // namespace dxilc::exec
