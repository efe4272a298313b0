#pragma once

#include "dxil/link/library.h"
#include "dxil/module/builder.h"
#include "ops/ops.h"

namespace dxilc::link {

/// Changes the instructions of a function, but not its blocks. All ids keep their meaning until `commit`.
class Editor : public dxil::FunctionBuilder {
public:
  Editor(dxil::Module& edited, ValueId function);

  dxil::Module& module;

  /// The number of instructions before any were added.
  u32 size() const { return static_cast<u32>(replacements_.size()); }
  /// These give copies, which survive the adding of instructions.
  dxil::Instruction at(u32 index) { return function().instructions[index]; }
  std::vector<ValueId> operandsAt(u32 index);
  ValueId& operand(u32 index, u32 position) { return function().operands(function().instructions[index])[position]; }
  /// The DXIL operation that a value is the result of, if it is called with the right number of operands.
  std::optional<ops::Opcode> operationOf(ValueId value);

  /// What is added next goes before that instruction, and has its place in the source.
  Editor& before(u32 index);
  /// Removes an instruction. Its users take the value.
  void replace(u32 index, ValueId value) { replacements_[index] = value; }
  void erase(u32 index) { replace(index, module.undef(TypeId::I32)); }

  /// Also removes the instructions that have no effect and no user.
  void commit();

private:
  ValueId resolve(ValueId value);
  std::vector<bool> findLive();
  void renumber(std::span<const u32> order);

  std::vector<ValueId> replacements_;
  /// For each added instruction, the one that it goes before.
  std::vector<u32> anchors_;
  u32 anchor_ = 0;
};

inline ValueId instructionAt(size_t index) { return makeValue(ValueKind::Instruction, static_cast<u32>(index)); }

/// What `map` gives for an operand, or for the local value within an operand that is metadata.
template <class Map> ValueId mapOperand(dxil::Module& module, ValueId operand, const Map& map) {
  if (kindOf(operand) != ValueKind::Metadata)
    return map(operand);
  const ValueId held = module[dxil::MetadataId{indexOf(operand)}].value;
  return isLocal(held) ? makeValue(ValueKind::Metadata, indexOf(module.valueNode(map(held)))) : operand;
}

void replaceBody(dxil::Function& function, dxil::Function body);

TypeId handleTypeOf(dxil::Module& module);

/// What any calls of AnnotateHandle and CreateHandleForLib made the handle of.
ValueId bareHandleOf(Editor& editor, ValueId handle);
/// Takes what was loaded from a resource's variable.
ValueId createHandleForLib(Editor& editor, ValueId object);

/// The function of that name, which is declared if the module has none.
ValueId declareOperation(dxil::Module& module, std::string_view name, TypeId result, std::span<const TypeId> parameters,
                         dxil::AttributesId attributes);

} // namespace dxilc::link
