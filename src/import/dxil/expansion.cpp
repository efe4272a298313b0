#include "import/dxil/expansion.h"

#include "dxil/module/names.h"
#include "dxil/module/printer.h"
#include "import/dxil/instructions.h"
#include "import/flow/spills.h"
#include "import/flow/structurizer.h"

#include <algorithm>

namespace dxilc::dxil_import {
namespace {

bool carriesMathFlags(dxil::Opcode opcode) {
  using enum dxil::Opcode;
  return opcode == FAdd || opcode == FSub || opcode == FMul || opcode == FDiv || opcode == FRem || opcode == FCmp;
}

/// One call of a function, as a Block that its returns leave.
class Expansion final : flow::Structurizer {
public:
  Expansion(Context& context, const Routine& routine, Frame* caller, std::span<const ValueId> arguments, u32 depth,
            bool isEntry = false)
      : Structurizer(context.builder, context.arena, routine.plan, depth), context_(context), source_(context.source),
        builder_(context.builder), routine_(routine), function_(routine.function),
        frame_(context, routine, caller, arguments),
        call_(context.lines && !isEntry ? context.lines->addCall(context.builder.location()) : ir::LocationId::None) {}

  /// Gives the parts of the result.
  Values run() {
    try {
      whole_ = builder_.beginBlock();
      for (const u32 index : routine_.allocas)
        declare(current_ = index);
      placeBlocks();
      const Values result = context_.copy(builder_.end());
      for (const ir::HomeId home : homes_)
        if (call_ != ir::LocationId::None)
          builder_.noteHome(ir::DebugNote::LeaveHome, home);
      return result;
    } catch (Refusal& refusal) {
      if (refusal.instruction.empty())
        refusal.instruction = fmt::format("'{}' in '{}'", dxil::printInstruction(source_, function_, current_),
                                          dxil::unmangledName(function_.name));
      throw;
    }
  }

private:
  void declare(u32 index) {
    const dxil::Instruction& alloca = function_.instructions[index];
    if (source_.integerValue(function_.operands(alloca)[0]) != 1U)
      fail("an alloca must have one element");
    frame_.define(index, context_.allocateLocal(alloca.sourceType()));
  }

  flow::Ending translateBlock(u32 node, Values phis) override {
    const auto [begin, end] = routine_.blockOf(node);
    for (u32 index = begin; index + 1 < end && builder_.isReachable(); ++index) {
      const dxil::Instruction& instruction = function_.instructions[current_ = index];
      if (instruction.opcode == dxil::Opcode::Phi) {
        const u32 count = context_.shapes.of(instruction.type).parts;
        define(index, phis.first(count), node);
        phis = phis.subspan(count);
      } else if (instruction.opcode != dxil::Opcode::Alloca) {
        define(index, translate(index), node);
      }
    }
    return builder_.isReachable() ? translateTerminator(current_ = end - 1) : flow::Ending();
  }

  void locate(u32 index) {
    if (context_.lines)
      builder_.setLocation(context_.lines->numberOf(function_.debugLocation(index), call_));
  }

  Values translate(u32 index) {
    locate(index);
    const dxil::Instruction& instruction = function_.instructions[index];
    const std::span<const ValueId> operands = function_.operands(instruction);
    if (instruction.opcode == dxil::Opcode::Call && !source_.function(instruction.callee()).isDeclaration())
      return Expansion(context_, context_.routines[instruction.callee()], &frame_, operands, depth()).run();
    if (context_.variables)
      if (const std::optional<ir::HomeId> home = context_.variables->describe(frame_, index, call_))
        homes_.push_back(*home);

    ir::Body& body = builder_.body();
    const u32 first = body.size();
    const Values parts = translateInstruction({frame_, instruction, operands});
    if (has(index, dxil::AttachmentKind::Precise) || context_.shader.has(dxil::ShaderFlag::DisableMathRefactoring) ||
        (carriesMathFlags(instruction.opcode) && !(instruction.flags & dxil::flag::unsafeAlgebra)))
      for (ir::Inst& made : std::span(body.insts).subspan(first))
        made.precise = true;
    if (instruction.opcode == dxil::Opcode::GetElementPtr && has(index, dxil::AttachmentKind::NonUniform) &&
        !parts[1].isConstant())
      return context_.pair(parts[0], builder_.make(Op::NonUniform, Scalar::I32, 0, {parts[1]}));
    return parts;
  }

  bool has(u32 index, dxil::AttachmentKind kind) const {
    return function_.instructions[index].hasAttachments && function_.attachment(index, kind) != dxil::MetadataId::Null;
  }

  std::span<const dxil::MetadataId> contentsOf(u32 index, dxil::AttachmentKind kind) const {
    return source_[function_.attachment(index, kind)].operands;
  }

  void define(u32 index, Values parts, u32 node) {
    frame_.define(index, parts);
    if (const auto found = locals_.empty() ? locals_.end() : locals_.find(index); found != locals_.end())
      spills_[routine_.plan[node].loop].emplace_back(index,
                                                     flow::spill(builder_, context_.arena, parts, found->second));
  }

  flow::Ending translateTerminator(u32 index) {
    locate(index);
    const dxil::Instruction& terminator = function_.instructions[index];
    const std::span<const ValueId> operands = function_.operands(terminator);
    const auto target = [&](size_t position) { return routine_.nodes[indexOf(operands[position])]; };
    if (terminator.opcode == dxil::Opcode::Ret)
      builder_.exit(whole_, operands.empty() ? Values() : frame_.partsOf(operands[0]));
    if (terminator.opcode == dxil::Opcode::Unreachable)
      builder_.unreachable();
    if (operands.size() < 2)
      return {};
    if (terminator.opcode == dxil::Opcode::Br)
      return flow::Ending::branch(frame_.scalarOf(operands[0]), branchHintOf(index), target(1), target(2));
    flow::Ending choice{target(1), selectorOf(operands[0]), branchHintOf(index)};
    for (size_t position = 2; position < operands.size(); position += 2)
      choice.cases.push_back({target(position + 1), selectorOf(operands[position])});
    return choice;
  }

  Value selectorOf(ValueId integer) {
    const Value value = frame_.scalarOf(integer);
    return builder_.typeOf(value).width() < 32 ? builder_.cast(Op::ZExt, value, Scalar::I32) : value;
  }

  ir::Hint branchHintOf(u32 index) const {
    for (const dxil::MetadataId node : contentsOf(index, dxil::AttachmentKind::ControlFlowHints)) {
      switch (static_cast<dxil::ControlFlowHint>(source_.integerValue(source_[node].value).value_or(0))) {
      case dxil::ControlFlowHint::Branch: return ir::Hint::Branch;
      case dxil::ControlFlowHint::Flatten: return ir::Hint::Flatten;
      case dxil::ControlFlowHint::ForceCase: return ir::Hint::ForceCase;
      default: break;
      }
    }
    return ir::Hint::None;
  }

  /// What the first compiler was asked to unroll, it has.
  ir::Hint loopHintOf(u32 header) override {
    for (const u32 latch : routine_.plan[header].predecessors)
      for (const dxil::MetadataId option : contentsOf(routine_.blockOf(latch).end - 1, dxil::AttachmentKind::Loop))
        if (const std::span<const dxil::MetadataId> words = source_[option].operands;
            latch >= header && !words.empty() && source_[words[0]].text == "llvm.loop.unroll.disable")
          return ir::Hint::NoUnroll;
    return ir::Hint::None;
  }

  template <class PartsOf> void addPhis(u32 node, flow::ValueList& parts, PartsOf&& partsOf) {
    for (u32 phi = routine_.blockOf(node).begin; function_.instructions[phi].opcode == dxil::Opcode::Phi; ++phi)
      for (const Value part : partsOf(current_ = phi))
        parts.push_back(part);
  }

  void addIncoming(u32 from, u32 to, flow::ValueList& parts) override {
    addPhis(to, parts, [&](u32 phi) { return frame_.partsOf(routine_.incoming(phi, from)); });
  }

  void addUndefinedPhis(u32 node, flow::ValueList& parts) override {
    addPhis(node, parts, [&](u32 phi) { return context_.undefined(function_.instructions[phi].type); });
  }

  void enterLoop(u32 header) override {
    if (const auto escaping = routine_.escaping.find(header); escaping != routine_.escaping.end())
      for (const u32 index : escaping->second)
        locals_[index] =
            flow::declareSpills(builder_, context_.arena, context_.undefined(function_.instructions[index].type));
  }

  void leaveLoop(u32 header) override {
    for (const auto& [index, parts] : spills_[header])
      frame_.redirect(index, parts);
  }

  void refuse(u32, const std::string& message) override { fail("{}", message); }

  Context& context_;
  const dxil::Module& source_;
  ir::Builder& builder_;
  const Routine& routine_;
  const dxil::Function& function_;
  Frame frame_;
  const ir::LocationId call_;
  std::vector<ir::HomeId> homes_;
  ir::Region whole_{};
  /// The instruction to blame.
  u32 current_ = 0;
  HashMap<u32, Values> locals_;
  /// By header: its loop's own values that are used after it, and what later uses read.
  HashMap<u32, std::vector<std::pair<u32, Values>>> spills_;
};

} // namespace

void expandFunction(Context& context, ValueId function, bool isEntry) {
  const dxil::Function& expanded = context.source.function(function);
  if (!context.source[expanded.valueType].members.empty())
    fail("the function '{}' cannot have parameters", dxil::unmangledName(expanded.name));
  context.builder.setLocation(context.builder.module().functions.back().loc);
  if (context.builder.isReachable())
    Expansion(context, context.routines[function], nullptr, {}, 0, isEntry).run();
}

} // namespace dxilc::dxil_import
