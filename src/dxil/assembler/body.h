#pragma once

#include "dxil/assembler/parser.h"

namespace dxilc::dxil::assembler {

/// The arguments, blocks and instructions of the function that is being parsed.
class Locals {
public:
  Locals(Parser& parser, Function& function) : parser_(parser), function_(function) {}

  /// With a token of kind End for its name, it gets the next number.
  void define(const Token& name, ValueId value);
  /// A local or a constant. It gives a stand-in for a local that is defined later.
  ValueId parseValue(TypeId type);
  /// What follows `metadata` among the arguments of a call.
  ValueId parseMetadataArgument();
  /// Replaces the stand-ins.
  void finish();

private:
  struct EarlyUse {
    Token name;
    TypeId type;
  };

  ValueId checked(const Token& name, ValueId value, TypeId type) const;

  Parser& parser_;
  Function& function_;
  HashMap<Name, ValueId> values_;
  u64 nextNumber_ = 0;
  /// A stand-in is of kind None, and indexes this.
  std::vector<EarlyUse> earlyUses_;
  std::vector<MetadataId> valueNodes_;
};

/// An instruction, from its opcode up to its alignment and attachments. It adds the operands to the function's pool.
/// Gives nothing for a call that DebugInfo::Drop leaves out.
std::optional<Instruction> parseInstruction(Parser& parser, Locals& locals, std::vector<ValueId>& operands);

/// The names are those of the parameters.
void parseBody(Parser& parser, Function& function, std::span<const Token> parameterNames);

} // namespace dxilc::dxil::assembler
