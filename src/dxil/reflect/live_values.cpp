#include "dxil/reflect/live_values.h"

#include "dxil/module/flow_graph.h"
#include "ops/ops.h"

#include <algorithm>

namespace dxilc::reflect {
namespace {

using dxil::Instruction;
using dxil::ValueId;
using dxil::ValueKind;

/// Walks back from each use of a value to its definition (Brandner and others, 2011).
class LiveRanges {
public:
  LiveRanges(const dxil::Module& module, const dxil::Function& function)
      : module_(module), function_(function), graph_(function), differsByLane_(function.instructions.size()),
        covered_(function.blocks.size()), change_(function.instructions.size() + 1) {
    for (const u32 block : graph_.order())
      for (u32 at = function.blocks[block].begin; at < function.blocks[block].end; ++at)
        visit(block, at);
    std::ranges::sort(uses_, {}, &Use::value);
    for (const Use& use : uses_)
      extendTo(use);
  }

  u64 peak() const {
    i64 live = 0, most = 0;
    for (const i64 step : change_)
      most = std::max(most, live += step);
    return static_cast<u64>(most);
  }

private:
  struct Use {
    u32 value;
    u32 block;
    u32 position;
  };
  /// How far into a block the value at hand is known to be live.
  struct Coverage {
    u32 value = ~0U;
    u32 end = 0;
  };
  /// Thousands of values that live across thousands of blocks would take too long. The count is then too low.
  static constexpr u64 mostSteps = 50'000'000;

  bool hasOwnValuePerLane(const Instruction& instruction) const {
    if (instruction.opcode != dxil::Opcode::Call)
      return instruction.opcode == dxil::Opcode::Phi || instruction.opcode == dxil::Opcode::Load ||
             instruction.opcode == dxil::Opcode::AtomicRmw || instruction.opcode == dxil::Opcode::CmpXchg;
    using enum ops::Opcode;
    const std::optional<ops::Opcode> opcode = ops::opcodeFrom(module_.dxilOpcode(function_, instruction));
    if (!opcode || opcode == ThreadId || opcode == ThreadIdInGroup || opcode == FlattenedThreadIdInGroup)
      return true;
    const bool givesHandle = module_[instruction.type].name == "dx.types.Handle";
    return (ops::info(*opcode).effects & ~ops::Commutative) != 0 && opcode != CBufferLoadLegacy && opcode != GroupId &&
           !givesHandle;
  }

  void visit(u32 block, u32 at) {
    const Instruction& instruction = function_.instructions[at];
    const std::span<const ValueId> operands = function_.operands(instruction);
    differsByLane_[at] = hasOwnValuePerLane(instruction);
    for (size_t position = 0; position < operands.size(); ++position) {
      if (kindOf(operands[position]) != ValueKind::Instruction)
        continue;
      const u32 value = indexOf(operands[position]);
      differsByLane_[at] = differsByLane_[at] || differsByLane_[value];
      if (instruction.opcode != dxil::Opcode::Phi) {
        uses_.push_back({value, block, at});
      } else if (position + 1 < operands.size() && kindOf(operands[position + 1]) == ValueKind::Block) {
        const u32 from = indexOf(operands[position + 1]);
        uses_.push_back({value, from, function_.blocks[from].end});
      }
    }
  }

  /// A struct counts through the fields that are taken from it.
  i64 sizeOf(u32 value) const {
    const dxil::Type& type = module_[function_.instructions[value].type];
    const u32 bits = module_[module_.scalarType(function_.instructions[value].type)].bits;
    const u64 lanes = type.kind == dxil::TypeKind::Vector ? std::min<u64>(type.count, 1U << 16) : 1;
    return differsByLane_[value] && bits > 1 ? static_cast<i64>(lanes) * (bits > 32 ? 2 : 1) : 0;
  }

  void extendTo(Use first) {
    const i64 size = sizeOf(first.value);
    for (pending_.assign(size != 0, first); !pending_.empty() && ++steps_ < mostSteps;) {
      const auto [value, block, position] = pending_.back();
      pending_.pop_back();
      Coverage& coverage = covered_[block];
      if (coverage.value != value) {
        const bool isDefinedHere = graph_.blockOf(value) == block;
        coverage = {value, isDefinedHere ? value : function_.blocks[block].begin};
        if (!isDefinedHere)
          for (const u32 from : graph_.predecessors(block))
            pending_.push_back({value, from, function_.blocks[from].end});
      }
      if (position > coverage.end) {
        change_[std::exchange(coverage.end, position)] += size;
        change_[position] -= size;
      }
    }
  }

  const dxil::Module& module_;
  const dxil::Function& function_;
  const dxil::FlowGraph graph_;
  std::vector<bool> differsByLane_;
  std::vector<Use> uses_, pending_;
  std::vector<Coverage> covered_;
  /// By instruction: how many more values are live after it than before.
  std::vector<i64> change_;
  u64 steps_ = 0;
};

} // namespace

u64 countPeakLiveValues(const dxil::Module& module, const dxil::Function& function) {
  return LiveRanges(module, function).peak();
}

} // namespace dxilc::reflect
