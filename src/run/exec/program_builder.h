#pragma once

#include "base/hash_map.h"
#include "dxil/module/data_layout.h"
#include "run/exec/program.h"

namespace dxilc::exec {

/// The scalars of a value, in memory order.
using Registers = std::span<const Register>;

/// A scalar within a type.
struct Field {
  Scalar type;
  u32 offset;
};

/// Names a block that may not have begun.
enum class Label : u32 {};

/// Appends blocks and steps to a program, and gives registers and memory to what all its functions share.
class ProgramBuilder {
public:
  using Bits = std::vector<std::optional<u64>>;

  ProgramBuilder(const Shader& shader, Rounding rounding);

  Program finish();

  // Types

  /// A pointer or a handle is one I64.
  const std::vector<Field>& fieldsOf(dxil::TypeId type);
  Scalar firstScalarOf(dxil::TypeId type);

  // Values

  Registers newRegisters(dxil::TypeId type);
  Register newRegister(Scalar type);
  Register constant(u64 bits, bool undefined = false);
  /// The scalars of a constant or of the address of a variable. Those that are undefined are empty.
  Bits bitsOf(dxil::ValueId value);
  Registers globalValue(dxil::ValueId value);
  Registers save(Registers registers);
  /// Returns a pointer to new undefined memory.
  u64 newObject(Space space, u64 size);
  /// Notes that the shader casts the register's integer to a float.
  void markAsFloat(Register source) { holdsFloat_[source] = true; }

  // Code

  Label newLabel();
  void beginBlock(Label label);
  Block& block() { return program.blocks.back(); }
  void addEdge(Label target, u64 selected = 0, std::vector<Move> moves = {});
  void beginInstruction(const dxil::Function& function, u32 instruction, std::optional<u32> call);
  /// The operands and results are copied.
  void add(Handler run, Registers in, Registers out, Scalar type, Scalar operandType, u64 immediate = 0);
  /// Sets a bit in the last step's immediate for each of `values` that holds a float, once that is known.
  void noteFloatsLater(Registers values);
  /// The register that stands for an arithmetic result, once the program's Rounding has been applied.
  Register rounded(Register result, Scalar type);

  const dxil::Module& module;
  const dxil::DataLayout layout;
  Program program;
  Instrumenter* instrumenter = nullptr;

private:
  struct FloatNote {
    size_t block;
    size_t step;
    Registers values;
  };

  void appendFields(std::vector<Field>& fields, dxil::TypeId type, u64 offset, u32 depth);
  void appendBits(Bits& bits, dxil::ValueId value, u32 depth);
  u64 pointerConstant(dxil::ValueId value, u32 depth);
  u64 variablePointer(dxil::ValueId variable);
  void initialize(Object object, const dxil::Variable& variable);
  void charge(size_t work);

  Rounding rounding_;
  std::map<dxil::TypeId, std::vector<Field>> fields_;
  HashMap<dxil::ValueId, Registers> globals_;
  HashMap<dxil::ValueId, u64> variables_;
  HashMap<std::pair<u64, bool>, Register> constants_;
  std::vector<bool> holdsFloat_;
  std::vector<FloatNote> floatNotes_;
  std::vector<u32> blockOfLabel_;
  size_t work_ = 0;
};

/// The bytes that a getelementptr adds, as a constant and a stride for each other index.
struct AddressTerms {
  AddressTerms(const ProgramBuilder& builder, dxil::TypeId source, std::span<const dxil::ValueId> indices);

  u64 constant = 0;
  std::vector<std::pair<dxil::ValueId, u64>> scaled;
};

} // namespace dxilc::exec
