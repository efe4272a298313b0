#pragma once

#include "ops/ops.h"
#include "run/exec/program_builder.h"

namespace dxilc::exec {

/// Turns one call of a function into blocks of steps. It trusts no type in the module.
class FunctionDecoder {
public:
  /// Where a callee's lanes go when they return.
  struct Continuation {
    Label label;
    Registers result;
    /// The origin of the call.
    u32 call;
  };

  FunctionDecoder(ProgramBuilder& builder, const dxil::Function& function, std::vector<Registers> arguments,
                  std::optional<Continuation> continuation, u32 callDepth);

  void decode(Label entry);

private:
  using Instruction = dxil::Instruction;
  using Operands = std::span<const dxil::ValueId>;

  // decode_flow.cpp
  void decodeBlock(u32 block);
  void decodeTerminator(const Instruction& instruction, Operands operands);
  void addEdgeTo(dxil::ValueId target, u64 selected);
  std::vector<Move> phiMovesTo(const dxil::Block& target);
  Registers decodeCall(const Instruction& instruction, Operands operands);
  void endBlockAtBarrier();

  // decode_values.cpp
  /// Empty if it has not been defined yet.
  Registers findValue(dxil::ValueId value);
  Registers valueOf(dxil::ValueId value);
  Register scalarValueOf(dxil::ValueId value);
  dxil::TypeId typeOf(dxil::ValueId value) const { return module_.typeOf(function_, value); }
  Scalar scalarTypeOf(dxil::ValueId value) { return builder_.firstScalarOf(typeOf(value)); }
  Registers decodeValue(const Instruction& instruction, Operands operands);
  Registers componentwise(Handler run, dxil::TypeId type, std::span<const Registers> operands, Scalar operandType,
                          u64 immediate = 0);
  Registers decodeArithmetic(const Instruction& instruction, Operands operands);
  Registers decodeBitCast(const Instruction& instruction, dxil::ValueId source);
  Registers withRounding(Registers results, dxil::TypeId type);
  size_t firstFieldAt(dxil::TypeId type, Operands path);
  Registers extract(Registers aggregate, size_t first, size_t count);
  Registers insert(Registers aggregate, size_t first, Registers part);
  Registers decodeExtractElement(const Instruction& instruction, Operands operands);
  Registers decodeInsertElement(const Instruction& instruction, Operands operands);
  Registers decodeShuffle(Operands operands);
  Registers decodeAlloca(const Instruction& instruction, u64 count);
  Registers decodeAddress(const Instruction& instruction, Operands operands);
  Registers decodeLoad(const Instruction& instruction, dxil::ValueId pointer);
  void decodeStore(dxil::ValueId pointer, dxil::ValueId value);
  Registers decodeAtomic(const Instruction& instruction, Operands operands);
  bool isGroupShared(dxil::ValueId pointer) const;

  // decode_operations.cpp
  Registers decodeOperation(ops::Opcode opcode, const Instruction& instruction, Operands arguments);
  void decodeBarrier(ops::Opcode opcode, Operands arguments);
  Registers decodeResourceOperation(ops::Opcode opcode, Handler run, const Instruction& instruction,
                                    Operands arguments);
  Registers whole(Handler run, dxil::TypeId type, std::span<const Registers> operands, Scalar operandType,
                  u64 immediate = 0);
  Scalar overloadedType(const ops::OpInfo& info, Operands arguments);
  u64 constantArgument(dxil::ValueId value) const;

  // decode_matrices.cpp
  Registers decodeMatrixOperation(ops::Opcode opcode, const Instruction& instruction, Operands arguments);

  ProgramBuilder& builder_;
  const dxil::Module& module_;
  const dxil::Function& function_;
  std::vector<Registers> arguments_;
  std::optional<Continuation> continuation_;
  u32 callDepth_;
  /// Indexed by instruction.
  std::vector<Registers> values_;
  /// For each block, where an edge to it leads: to its start, or once that is behind us to the end of its loop.
  std::vector<Label> edgeTargets_;
  u32 currentBlock_ = 0;
};

} // namespace dxilc::exec
