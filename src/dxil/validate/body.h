#pragma once

#include "dxil/module/flow_graph.h"
#include "dxil/validate/context.h"

namespace dxilc::validate {

/// Stands in Body::operations for an instruction that is not a sound call of a DXIL operation.
constexpr ops::Opcode noOperation{0xffff};

/// The function whose instructions are being checked.
struct Body {
  Body(Context& owner, ValueId id)
      : context(owner), function(owner.module.function(id)), facts(owner.factsOf(id)), graph(function),
        operations(function.instructions.size(), noOperation) {}

  ops::Opcode operationOf(ValueId value) const {
    return kindOf(value) == ValueKind::Instruction ? operations[indexOf(value)] : noOperation;
  }
  /// The instruction that defines `value`, if it has that opcode.
  const dxil::Instruction* definition(ValueId value, dxil::Opcode opcode) const {
    return kindOf(value) == ValueKind::Instruction && function.instruction(value).opcode == opcode
               ? &function.instruction(value)
               : nullptr;
  }
  Place placeOf(u32 instruction) const {
    const SourceLoc loc = function.instructions[instruction].loc;
    return {loc == SourceLoc::None ? function.loc : loc, &function, instruction};
  }
  /// The variable from which a pointer or a loaded value was derived, or noIndex.
  u32 variableBehind(ValueId value) const;

  Context& context;
  const dxil::Function& function;
  FunctionFacts& facts;
  const dxil::FlowGraph graph;
  /// For each instruction, the operation that it calls. Its operands then have the types of the operation's row.
  std::vector<ops::Opcode> operations;
  /// The calls whose rules concern their place in the control flow.
  std::vector<u32> orderedCalls;
};

/// One instruction of a Body.
struct Site {
  Site(Body& owner, u32 position)
      : body(owner), context(owner.context), module(context.module), index(position),
        instruction(owner.function.instructions[position]), operands(owner.function.operands(instruction)) {}

  template <class... Args>
  [[gnu::cold]] void fail(Rule rule, fmt::format_string<Args...> pattern, Args&&... args) const {
    context.reporter.add(rule, place(), pattern, fmt::make_format_args(args...));
  }
  Place place() const { return body.placeOf(index); }
  TypeId typeOf(ValueId value) const { return module.typeOf(body.function, value); }
  TypeId operandType(size_t position) const { return typeOf(operands[position]); }

  Body& body;
  Context& context;
  const dxil::Module& module;
  const u32 index;
  const dxil::Instruction& instruction;
  const std::span<const ValueId> operands;
};

/// A sound call of a DXIL operation. Arguments are numbered as in its row, without the opcode.
struct OpCall : Site {
  OpCall(Body& owner, u32 position) : Site(owner, position), op(owner.operations[position]), info(ops::info(op)) {}

  ValueId argument(size_t position) const { return operands[position + 1]; }
  bool isUndef(size_t position) const { return module.isUndef(argument(position)); }
  std::optional<u64> constant(size_t position) const { return module.integerValue(argument(position)); }
  /// Reports an argument that is not a constant.
  std::optional<u64> requireConstant(size_t position) const;
  /// Reports a constant argument that is `limit` or more.
  void requireBelow(size_t position, u64 limit) const;
  /// Reports each argument from `first` up to `end` that is undefined.
  void requireDefined(size_t first, size_t end) const;
  std::string_view parameterName(size_t position) const { return info.parameters[position].name; }
  const ops::Overload& overload() const { return context.factsOf(instruction.callee()).overload; }

  const ops::Opcode op;
  const ops::OpInfo& info;
};

} // namespace dxilc::validate
