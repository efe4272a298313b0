#pragma once

#include "base/hash_map.h"
#include "dxil/module/module.h"
#include "ir/module.h"
#include "ops/ops.h"

#include <algorithm>

namespace dxilc::emit {

/// The module-level things that code names: types, constants, variables and functions. Each is made on first use.
class Declarations {
public:
  Declarations(const ir::Module& source, dxil::Module& module);

  const ir::Module& source() const { return source_; }
  dxil::Module& module() const { return module_; }

  /// Not for a Tuple.
  dxil::TypeId typeOf(ir::Type type) {
    return type.bits() <= static_cast<u32>(ir::Scalar::F64) ? scalarTypes[type.bits()] : compoundTypeOf(type);
  }
  dxil::TypeId typeOf(const ir::RecordType& record);
  /// What the object holds.
  dxil::TypeId typeOf(const ir::Object& object);
  /// A type in the prototype of a DXIL operation.
  dxil::TypeId typeOf(ops::Type type, dxil::TypeId overload = dxil::TypeId::Void);
  /// A struct of this name, or of this name and a number if `isTaken` refuses the struct that has it already.
  template <class IsTaken>
  dxil::TypeId namedStruct(std::string_view name, std::span<const dxil::TypeId> fields, IsTaken isTaken) {
    dxil::TypeId type = module_.structType(name, fields);
    while (!std::ranges::equal(module_[type].members, fields) || isTaken(type))
      type = module_.structType(numbered(name), fields);
    return type;
  }
  dxil::TypeId namedStruct(std::string_view name, std::span<const dxil::TypeId> fields) {
    return namedStruct(name, fields, [](dxil::TypeId) { return false; });
  }
  /// In bytes.
  u32 alignmentOf(dxil::TypeId type) const;

  dxil::ValueId constant(ir::Value value) {
    dxil::ValueId& known = constants_[value.index()];
    return known != dxil::ValueId::None ? known : known = makeConstant(source_.constants[value]);
  }
  /// A constant of a struct of two i32.
  dxil::ValueId wordPair(ops::Type type, u32 first, u32 second);

  struct Operation {
    dxil::ValueId function = dxil::ValueId::None;
    dxil::ValueId opcode = dxil::ValueId::None;
    dxil::TypeId overload = dxil::TypeId::None;
    dxil::TypeId result = dxil::TypeId::None;
  };
  /// The reference lasts until the next call.
  const Operation& operation(ops::Opcode opcode, dxil::TypeId overload) {
    Operation& last = lastOperations_[static_cast<u32>(opcode)];
    return last.overload == overload ? last : last = findOperation(opcode, overload);
  }
  /// The declaration of an operation with open types, for a call that has these types. The first is the opcode's.
  dxil::ValueId openOperation(ops::Opcode opcode, dxil::TypeId result, std::span<const dxil::TypeId> parameters);

  dxil::ValueId function(ir::FunctionId id);
  /// The variable of a Static, Constant or Groupshared object.
  dxil::ValueId variable(ir::ObjectId id);
  /// Those that have been made, by object.
  const std::vector<dxil::ValueId>& variables() const { return variables_; }
  /// An external variable, whose name gets a number if another global has it.
  dxil::ValueId addVariable(std::string_view name, dxil::TypeId type, u32 addressSpace = 0);
  /// Points to a constant zero that drivers do not see through until they have rebuilt the loops.
  dxil::ValueId breakCondition();

private:
  /// Indexed by ir::Scalar.
  static constexpr dxil::TypeId scalarTypes[] = {dxil::TypeId::Void, dxil::TypeId::I1,    dxil::TypeId::I8,
                                                 dxil::TypeId::I16,  dxil::TypeId::I32,   dxil::TypeId::I64,
                                                 dxil::TypeId::Half, dxil::TypeId::Float, dxil::TypeId::Double};

  dxil::TypeId compoundTypeOf(ir::Type type);
  dxil::TypeId structOf(ops::Type type, dxil::TypeId overload);
  ops::Overload describeOverload(dxil::TypeId overload) const;
  dxil::ValueId makeConstant(const ir::Constant& constant);
  dxil::ValueId initializerOf(const ir::Object& object, dxil::TypeId type);
  Operation findOperation(ops::Opcode opcode, dxil::TypeId overload);
  dxil::ValueId declareOperation(ops::Opcode opcode, dxil::TypeId overload);
  std::string numbered(std::string_view name);

  const ir::Module& source_;
  dxil::Module& module_;
  std::vector<dxil::ValueId> constants_, functions_, variables_;
  std::array<Operation, ops::opcodeLimit> lastOperations_{};
  /// By family and overload, or with open types by family and function type.
  HashMap<u64, dxil::ValueId> operations_;
  HashMap<const ir::RecordType*, dxil::TypeId> records_;
  HashMap<std::string_view, bool> globalNames_;
  u32 nextNumber_ = 0;
  dxil::ValueId breakCondition_ = dxil::ValueId::None;
};

} // namespace dxilc::emit
