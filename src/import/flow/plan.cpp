#include "import/flow/plan.h"

#include <algorithm>
#include <utility>

namespace dxilc::flow {

Plan::Plan(std::vector<Block> blocks, const KeptBlocks& keptBlocks) {
  nodes_.reserve(blocks.size());
  for (Block& block : blocks)
    nodes_.push_back({std::move(block)});
  for (u32 number = 0; number < size(); ++number)
    for (const u32 next : nodes_[number].successors)
      nodes_[next].predecessors.push_back(number);
  for (u32 number = size(); number-- > 1;) {
    nodes_[nodes_[number].dominator].weight += nodes_[number].weight;
    findLoop(number, keptBlocks);
  }
  for (u32 number = 1; number < size(); ++number) {
    place(number);
    noteExits(number);
  }
}

bool Plan::isInside(u32 number, u32 loop) const {
  u32 around = nodes_[number].loop;
  while (around != none && around > loop)
    around = nodes_[around].outerLoop;
  return around == loop || loop == none;
}

u32 Plan::loopLeft(u32 from, u32 to) const {
  u32 left = none;
  for (u32 around = nodes_[from].loop; around != none && !isInside(to, around);)
    left = std::exchange(around, nodes_[around].outerLoop);
  return left;
}

/// Needs: every loop with a later header has been found.
void Plan::findLoop(u32 header, const KeptBlocks& keptBlocks) {
  const SmallVector<u32, 2>& predecessors = nodes_[header].predecessors;
  if (predecessors.back() < header)
    return;
  nodes_[header].loop = header;
  addToLoop(header, {std::lower_bound(predecessors.begin(), predecessors.end(), header), predecessors.end()});
  if (keptBlocks)
    addToLoop(header, keptBlocks(*this, header, predecessors.back()));
}

/// Adds the blocks, and all that lead to them from the header.
void Plan::addToLoop(u32 header, SmallVector<u32> pending) {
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
    pending.insert(pending.end(), nodes_[number].predecessors.begin(), nodes_[number].predecessors.end());
  }
}

void Plan::noteExits(u32 number) {
  for (const u32 target : nodes_[number].successors) {
    for (u32 loop = nodes_[number].loop; loop != none && !isInside(target, loop); loop = nodes_[loop].outerLoop) {
      SmallVector<u32, 2>& exits = nodes_[loop].exits;
      if (const auto place = std::lower_bound(exits.begin(), exits.end(), target);
          place == exits.end() || *place != target)
        exits.insert(place, target);
    }
  }
}

void Plan::place(u32 number) {
  Node& node = nodes_[number];
  const u32 home = isHeader(number) ? node.outerLoop : node.loop;
  if (u32 left = nodes_[node.dominator].loop; left != home) {
    while (nodes_[left].outerLoop != home)
      left = nodes_[left].outerLoop;
    nodes_[left].followers.push_back(number);
    return;
  }
  node.isInline = std::all_of(node.predecessors.begin(), node.predecessors.end(),
                              [&](u32 from) { return from == node.dominator || from >= number; });
  if (!node.isInline)
    nodes_[node.dominator].merges.push_back(number);
}

} // namespace dxilc::flow
