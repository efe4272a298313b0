#include "dxil/validate/checks.h"

#include <algorithm>

namespace dxilc::validate {
namespace {

/// Matches the phis of a block with its predecessors.
class PhiChecker {
public:
  explicit PhiChecker(Body& body) : body_(body) {}

  void check(const Site& phi, u32 block) {
    const std::span<const u32> predecessors = body_.graph.predecessors(block);
    if (phi.operands.size() / 2 != predecessors.size() || predecessors.empty()) {
      phi.fail(Rule::BitcodeValid, "the phi has {} values, but its block has {} predecessors", phi.operands.size() / 2,
               predecessors.size());
      return;
    }
    edges_.resize(body_.function.blocks.size());
    for (const u32 predecessor : predecessors)
      ++edges_[predecessor].unmatched;
    for (size_t position = 0; position < phi.operands.size(); position += 2)
      checkIncoming(phi, phi.operands[position], indexOf(phi.operands[position + 1]));
    for (const u32 predecessor : predecessors)
      edges_[predecessor] = {};
  }

private:
  struct Edges {
    u32 unmatched = 0;
    ValueId value = ValueId::None;
  };

  void checkIncoming(const Site& phi, ValueId value, u32 from) {
    Edges& edges = edges_[from];
    if (edges.unmatched == 0) {
      phi.fail(Rule::BitcodeValid, "the phi has a value for an edge from block {} that does not exist", from);
      return;
    }
    if (edges.value != ValueId::None && edges.value != value)
      phi.fail(Rule::BitcodeValid, "the phi has two different values for block {}", from);
    edges = {edges.unmatched - 1, value};
    if (kindOf(value) == ValueKind::Instruction && !body_.graph.dominates(body_.graph.blockOf(indexOf(value)), from))
      phi.fail(Rule::BitcodeValid, "the phi's value for block {} is not defined on every path to that block", from);
  }

  Body& body_;
  /// Indexed by the block that the edges come from.
  std::vector<Edges> edges_;
};

void checkDefinitionsInBlock(Body& body, u32 block, PhiChecker& phis) {
  const dxil::Function& function = body.function;
  const auto [begin, end] = function.blocks[block];
  u32 index = begin;
  for (; function.instructions[index].opcode == dxil::Opcode::Phi; ++index)
    phis.check(Site(body, index), block);
  for (; index < end; ++index) {
    const dxil::Instruction& instruction = function.instructions[index];
    if (instruction.opcode == dxil::Opcode::Phi || (isTerminator(instruction.opcode) && index + 1 != end)) {
      Site(body, index)
          .fail(Rule::BitcodeValid, "{} cannot stand in the middle of a block", nameOf(instruction.opcode));
      continue;
    }
    for (const ValueId operand : function.operands(instruction)) {
      if (kindOf(operand) != ValueKind::Instruction || indexOf(operand) - begin < index - begin)
        continue;
      if (!body.graph.instructionDominates(indexOf(operand), index) && body.graph.isReachable(block))
        Site(body, index).fail(Rule::BitcodeValid, "an operand is not defined on every path to this use");
    }
  }
}

Site terminatorOf(Body& body, u32 block) { return {body, body.function.blocks[block].end - 1}; }

void checkLoopsEnd(Body& body) {
  const std::vector<bool> canLeave = body.graph.blocksThatCanLeave();
  const std::span<const u32> order = body.graph.order();
  const auto trapped = std::find_if(order.rbegin(), order.rend(), [&](u32 block) { return !canLeave[block]; });
  if (trapped != order.rend())
    terminatorOf(body, *trapped).fail(Rule::FlowDeadLoop, "this loop never ends: it must have a break");
}

} // namespace

void checkControlFlow(Body& body) {
  const dxil::FlowGraph& graph = body.graph;
  if (!graph.predecessors(0).empty())
    terminatorOf(body, graph.predecessors(0)[0]).fail(Rule::BitcodeValid, "a branch cannot go to the first block");
  if (const std::optional<u32> block = graph.irreducibleBlock())
    terminatorOf(body, *block).fail(Rule::FlowReducible, "this branch closes a loop that has more than one entry");
  else if (graph.hasLoops())
    checkLoopsEnd(body);
  PhiChecker phis(body);
  for (u32 block = 0; block < body.function.blocks.size(); ++block)
    checkDefinitionsInBlock(body, block, phis);
}

} // namespace dxilc::validate
