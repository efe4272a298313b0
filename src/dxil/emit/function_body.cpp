#include "dxil/emit/function_body.h"

#include "dxil/emit/flow_graph.h"
#include "dxil/emit/instructions.h"

#include <algorithm>
#include <utility>

namespace dxilc::emit {
namespace {

using dxil::ValueId;

dxil::ControlFlowHint controlFlowHintOf(ir::Hint hint) {
  switch (hint) {
  case ir::Hint::Branch: return dxil::ControlFlowHint::Branch;
  case ir::Hint::Flatten: return dxil::ControlFlowHint::Flatten;
  case ir::Hint::ForceCase: return dxil::ControlFlowHint::ForceCase;
  default: return dxil::ControlFlowHint::Undefined;
  }
}

class BodyWriter {
public:
  BodyWriter(Declarations& declarations, ir::FunctionId function, std::span<const HandleSource> handles,
             const Options& options)
      : graph_(flatten(declarations.source()[function], !options.optimized)),
        code_(declarations, function, graph_.extraPhiTypes.size()),
        instructions_(code_, declarations.source()[function], handles, options.strictFloats),
        labels_(graph_.segments.size()), emitted_{declarations.function(function),
                                                  declarations.source()[function].scope} {}

  EmittedBody write() {
    const size_t instructionCount = code_.body.size() + code_.body.size() / 4 + 8;
    code_.function().instructions.reserve(instructionCount);
    code_.function().operandPool.reserve(code_.body.operands.size() + 2 * instructionCount);
    for (const u32 head : graph_.blocks)
      labels_[head] = code_.newLabel();
    for (const u32 head : graph_.blocks)
      writeBlock(head);
    for (const PendingPhi& phi : phis_)
      fillPhi(phi);
    code_.finish();
    return std::move(emitted_);
  }

private:
  struct PendingPhi {
    ValueId instruction;
    const Segment* segment;
    u32 position;
  };

  void writeBlock(u32 head) {
    code_.beginBlock(labels_[head]);
    code_.currentBlock = head;
    if (head == graph_.blocks.front())
      writePrologue();
    const Segment* segment = nullptr;
    for (u32 index = head; index != absent; index = segment->next) {
      segment = &graph_.segments[index];
      for (u32 position = 0; position < segment->phiCount; ++position)
        code_.define(segment->firstPhi + position, writePhi(*segment, position));
      writeCode(*segment);
    }
    const ValueId terminator = writeTerminator(*segment);
    if (segment->forbidsUnrolling)
      attachHint(terminator, dxil::AttachmentKind::Loop,
                 {code_.module.tuple({code_.module.stringNode("llvm.loop.unroll.disable")})});
  }

  void writeCode(const Segment& segment) {
    u32 at = segment.begin;
    const std::vector<ir::DebugNote>& notes = code_.body.notes;
    auto note = std::ranges::lower_bound(notes, at, {}, &ir::DebugNote::position);
    for (; note != notes.end() && note->position <= segment.end && segment.ending != Segment::Return; ++note) {
      instructions_.writeRun(std::exchange(at, note->position), note->position);
      placeNote(*note);
    }
    instructions_.writeRun(at, segment.end);
  }

  void placeNote(const ir::DebugNote& note) {
    ValueId value = note.value.isInst() ? code_.valueOf(note.value) : ValueId::None;
    if (note.isOfHome()) {
      const ir::Home& home = (*code_.source.debug)[note.home()];
      value = instructions_.memory().find(home.object);
      if (value == ValueId::None || home.size() != code_.source[home.object].count)
        return;
    }
    emitted_.notes.push_back({&note, static_cast<u32>(code_.function().instructions.size()), value});
  }

  void writePrologue() {
    instructions_.writePrologue();
    if (graph_.hasGuardedJumps) {
      const ValueId zero = code_.load(code_.declarations.breakCondition(), 0);
      opaqueTrue_ = code_.compare(dxil::Predicate::Eq, zero, code_.module.int32(0));
    }
    emitted_.prologueSize = static_cast<u32>(code_.function().instructions.size());
  }

  dxil::TypeId typeOfPhi(const Segment& segment, u32 position) {
    const u32 index = segment.firstPhi + position;
    return code_.declarations.typeOf(index < code_.body.size() ? code_.body.insts[index].type
                                                               : graph_.extraPhiTypes[index - code_.body.size()]);
  }

  ValueId incomingValue(const Edge& edge, u32 position) {
    const ir::Value value = graph_.values[edge.firstValue + position];
    return value ? code_.valueOf(value) : code_.module.undef(typeOfPhi(graph_.segments[edge.to], position));
  }

  /// Gives the incoming value itself if every edge has the same one.
  ValueId writePhi(const Segment& segment, u32 position) {
    const Edge& first = graph_.edges[segment.firstIncoming];
    bool differs = segment.isLoopHeader;
    for (u32 edge = first.nextIncoming; edge != absent && !differs; edge = graph_.edges[edge].nextIncoming)
      differs = graph_.values[graph_.edges[edge].firstValue + position] != graph_.values[first.firstValue + position];
    if (!differs)
      return incomingValue(first, position);
    phis_.push_back({code_.phi(typeOfPhi(segment, position), segment.incomingCount), &segment, position});
    return phis_.back().instruction;
  }

  void fillPhi(const PendingPhi& phi) {
    u32 slot = phi.segment->incomingCount;
    for (u32 index = phi.segment->firstIncoming; index != absent; index = graph_.edges[index].nextIncoming) {
      const Edge& edge = graph_.edges[index];
      code_.setIncoming(phi.instruction, --slot, incomingValue(edge, phi.position),
                        labels_[graph_.segments[edge.from].head]);
    }
  }

  ValueId writeTerminator(const Segment& segment) {
    const std::span<const Edge> edges = graph_.edgesOf(segment);
    if (segment.end != 0 && segment.end < code_.body.size())
      code_.loc = code_.body.insts[segment.end].loc;
    switch (segment.ending) {
    case Segment::Jump: return code_.branch(labels_[edges[0].to]);
    case Segment::GuardedJump: return code_.branch(opaqueTrue_, labels_[edges[0].to], labels_[edges[1].to]);
    case Segment::Branch: return writeBranch(code_.body.insts[segment.end], edges);
    case Segment::Return:
      return segment.phiCount ? code_.ret(code_.valueOf(ir::Value::ofInst(segment.firstPhi)))
                              : instructions_.writeReturn();
    default: return code_.unreachable();
    }
  }

  ValueId writeBranch(const ir::Inst& inst, std::span<const Edge> edges) {
    code_.loc = inst.loc;
    const ValueId selector = code_.operand(inst, 0);
    const ValueId branch = inst.op == ir::Op::If ? code_.branch(selector, labels_[edges[0].to], labels_[edges[1].to])
                                                 : writeSwitch(selector, edges);
    if (const dxil::ControlFlowHint hint = controlFlowHintOf(inst.hint()); hint != dxil::ControlFlowHint::Undefined)
      attachHint(branch, dxil::AttachmentKind::ControlFlowHints,
                 {code_.module.stringNode("dx.controlflow.hints"), code_.module.int32Node(static_cast<u32>(hint))});
    return branch;
  }

  ValueId writeSwitch(ValueId selector, std::span<const Edge> edges) {
    std::vector<ValueId> operands{selector, ValueId::None};
    for (const Edge& edge : edges) {
      if (edge.label)
        operands.insert(operands.end(), {code_.valueOf(edge.label), labels_[edge.to]});
      else
        operands[1] = labels_[edge.to];
    }
    return code_.switchOn(operands);
  }

  void attachHint(ValueId branch, dxil::AttachmentKind kind, std::initializer_list<dxil::MetadataId> contents) {
    code_.attach(branch, kind, code_.module.selfReferentialTuple(contents));
  }

  const FlowGraph graph_;
  CodeWriter code_;
  InstructionWriter instructions_;
  /// Of the segments that start a block.
  std::vector<ValueId> labels_;
  std::vector<PendingPhi> phis_;
  EmittedBody emitted_;
  ValueId opaqueTrue_ = ValueId::None;
};

} // namespace

EmittedBody emitBody(Declarations& declarations, ir::FunctionId function, std::span<const HandleSource> handles,
                     const Options& options) {
  return BodyWriter(declarations, function, handles, options).write();
}

} // namespace dxilc::emit
