#pragma once

#include "dxil/emit/declarations.h"
#include "dxil/emit/flow_graph.h"
#include "dxil/module/builder.h"

namespace dxilc::emit {

/// Appends to one DXIL function, and knows what each value of its IR body became.
class CodeWriter : public dxil::FunctionBuilder {
public:
  /// The most that a DXIL operation takes after its opcode.
  static constexpr size_t maxOperands = 19;

  CodeWriter(Declarations& declarations, ir::FunctionId function, size_t extraValues)
      : FunctionBuilder(declarations.module(), declarations.function(function)), declarations(declarations),
        module(declarations.module()), source(declarations.source()), body(source[function].body),
        values_(body.size() + extraValues) {}

  Declarations& declarations;
  dxil::Module& module;
  const ir::Module& source;
  const ir::Body& body;
  /// The first segment of the block being written.
  u32 currentBlock = absent;

  /// Not for an object.
  dxil::ValueId valueOf(ir::Value value) {
    return value.isInst() ? values_[value.index()] : declarations.constant(value);
  }
  dxil::ValueId operand(const ir::Inst& inst, u32 position) { return valueOf(body.operand(inst, position)); }
  void define(u32 index, dxil::ValueId value) { values_[index] = value; }

  /// The first argument is a place for the opcode.
  dxil::ValueId callOperation(ops::Opcode opcode, dxil::TypeId overload, std::span<dxil::ValueId> arguments) {
    const Declarations::Operation& operation = declarations.operation(opcode, overload);
    arguments[0] = operation.opcode;
    return add(
        {.opcode = dxil::Opcode::Call, .type = operation.result, .subject = static_cast<u32>(operation.function)},
        arguments);
  }
  template <class... Values> dxil::ValueId operation(ops::Opcode opcode, dxil::TypeId overload, Values... operands) {
    std::array arguments{dxil::ValueId::None, operands...};
    return callOperation(opcode, overload, arguments);
  }

private:
  std::vector<dxil::ValueId> values_;
};

} // namespace dxilc::emit
