#pragma once

#include "base/arena.h"
#include "dxil/module/function.h"
#include "dxil/module/intern_table.h"

#include <deque>
#include <initializer_list>
#include <memory>
#include <optional>

namespace dxilc::dxil {

constexpr std::string_view targetTriple = "dxil-ms-dx";
/// DXC's data layouts, without and with -enable-16bit-types.
constexpr std::string_view minPrecisionLayout =
    "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";
constexpr std::string_view native16BitLayout =
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

/// What Module::dxilOpcode gives for any other instruction.
constexpr u32 notADxilOp = ~0U;

/// An LLVM 3.7 module. Every id in it is in range, but nothing else need be valid: operands may have the wrong types.
///
/// Types, constants and metadata are interned, so equal ids mean equal things. The module copies the strings and lists
/// that its methods are given, and its spans stay valid for its life. References to a Type, Constant, Metadata or
/// Variable last until the next one is made. References to a Function last for the module's life.
class Module {
public:
  Module();

  std::string_view triple = targetTriple;
  std::string_view dataLayout = minPrecisionLayout;
  std::vector<Variable> variables;
  std::deque<Function> functions;
  std::vector<NamedMetadata> namedMetadata;

  std::string_view save(std::string_view text) { return arena_->save(text); }

  // Types

  const Type& operator[](TypeId type) const { return types_[indexOf(type)]; }
  u32 typeCount() const { return static_cast<u32>(types_.size()); }

  TypeId integerType(u32 bits);
  TypeId pointerType(TypeId pointee, u32 addressSpace = 0);
  TypeId arrayType(TypeId element, u64 count);
  TypeId vectorType(TypeId element, u32 count);
  TypeId functionType(TypeId result, std::span<const TypeId> parameters, bool variadic = false);
  TypeId literalStructType(std::span<const TypeId> fields, bool packed = false);
  /// The struct of this name, which gets these fields if it is new.
  TypeId structType(std::string_view name, std::span<const TypeId> fields);
  TypeId structType(std::string_view name, std::initializer_list<TypeId> fields) {
    return structType(name, std::span(fields));
  }
  /// A new identified struct, opaque until `defineStruct`.
  TypeId declareStruct();
  void defineStruct(TypeId type, std::string_view name, std::span<const TypeId> fields, bool packed, bool opaque);

  /// The element type of a vector, or the type itself.
  TypeId scalarType(TypeId type) const { return (*this)[type].kind == TypeKind::Vector ? (*this)[type].element : type; }
  /// The innermost element of an array, or the type itself.
  TypeId withoutArrays(TypeId type) const;
  /// What comparing two values of a type gives: i1, or a vector of them.
  TypeId comparisonType(TypeId operands);
  /// The type of a field or element, or None if there is no such thing. An array or vector takes any index.
  TypeId memberType(TypeId aggregate, u64 index) const;
  /// What a getelementptr from `source` points to, given all of its indices, or None if they do not fit the type.
  TypeId indexedType(TypeId source, std::span<const ValueId> indices) const;

  // Constants

  const Constant& constant(ValueId value) const { return constants_[indexOf(value)]; }
  u32 constantCount() const { return static_cast<u32>(constants_.size()); }

  /// An integer or floating-point constant. Bits beyond the type's width are dropped.
  ValueId scalar(TypeId type, u64 bits);
  ValueId int1(bool value) { return scalar(TypeId::I1, value); }
  ValueId int8(u8 value) { return scalar(TypeId::I8, value); }
  ValueId int32(u32 value) { return scalar(TypeId::I32, value); }
  ValueId int64(u64 value) { return scalar(TypeId::I64, value); }
  ValueId float32(float value);
  ValueId undef(TypeId type);
  ValueId zero(TypeId type);
  /// A struct, array or vector. As in LLVM, it becomes Null, Undef or Data where it can.
  ValueId aggregate(TypeId type, std::span<const ValueId> elements);
  /// An array or vector of scalars, from the bits of each.
  ValueId scalars(TypeId type, std::span<const u64> bits);
  ValueId constantCast(Opcode opcode, ValueId value, TypeId type);
  /// An inbounds getelementptr of a pointer and indices.
  ValueId constantGep(std::span<const ValueId> operands);
  /// Interns exactly what it is given.
  ValueId intern(const Constant& constant);

  /// The zero-extended value of an integer constant.
  std::optional<u64> integerValue(ValueId value) const {
    if (kindOf(value) != ValueKind::Constant || constant(value).kind != ConstantKind::Integer)
      return std::nullopt;
    return constant(value).bits;
  }
  bool isUndef(ValueId value) const {
    return kindOf(value) == ValueKind::Constant && constant(value).kind == ConstantKind::Undef;
  }

  // Globals

  /// Adds an external declaration. The caller sets the rest through `variable` or `function`.
  ValueId addVariable(std::string_view name, TypeId valueType, u32 addressSpace = 0);
  ValueId addFunction(std::string_view name, TypeId type, AttributesId attributes = AttributesId::None);
  Variable& variable(ValueId value) { return variables[indexOf(value)]; }
  const Variable& variable(ValueId value) const { return variables[indexOf(value)]; }
  Function& function(ValueId value) { return functions[indexOf(value)]; }
  const Function& function(ValueId value) const { return functions[indexOf(value)]; }

  /// Give them as LLVM sorts them: by slot, then the plain ones in the order of their spellings, then the rest.
  AttributesId attributes(std::span<const Attribute> list);
  AttributesId functionAttributes(std::initializer_list<AttributeKind> kinds);
  std::span<const Attribute> operator[](AttributesId list) const { return attributes_[static_cast<u32>(list)]; }
  u32 attributesCount() const { return static_cast<u32>(attributes_.size()); }
  std::span<const Attribute> attributesAt(AttributesId list, u32 slot) const;
  /// An attribute of the function itself, or null. `key` selects among Text attributes.
  const Attribute* findAttribute(AttributesId list, AttributeKind kind, std::string_view key = {}) const;

  /// The type of a constant, variable or function.
  TypeId typeOf(ValueId value) const;
  /// The type of any operand in `function`.
  TypeId typeOf(const Function& function, ValueId value) const {
    if (kindOf(value) == ValueKind::Instruction)
      return function.instruction(value).type;
    return kindOf(value) == ValueKind::Argument ? (*this)[function.valueType].members[indexOf(value)] : typeOf(value);
  }

  /// The constant first argument of a call of a dx.op function, which need not be a known opcode, or notADxilOp.
  u32 dxilOpcode(const Function& caller, const Instruction& instruction) const {
    if (instruction.opcode != Opcode::Call || instruction.operandCount == 0 ||
        kindOf(instruction.callee()) != ValueKind::Function || !function(instruction.callee()).isDxilOp)
      return notADxilOp;
    return static_cast<u32>(integerValue(caller.operandPool[instruction.firstOperand]).value_or(notADxilOp));
  }

  // Metadata

  const Metadata& operator[](MetadataId node) const { return metadata_[indexOf(node)]; }
  u32 metadataCount() const { return static_cast<u32>(metadata_.size()); }

  MetadataId stringNode(std::string_view text);
  MetadataId valueNode(ValueId value);
  MetadataId int32Node(u32 value) { return valueNode(int32(value)); }
  MetadataId tuple(std::span<const MetadataId> operands);
  MetadataId tuple(std::initializer_list<MetadataId> operands) { return tuple(std::span(operands)); }
  /// A distinct tuple of itself and then `rest`, as loop and control-flow hints are.
  MetadataId selfReferentialTuple(std::span<const MetadataId> rest);
  /// Adds a node without looking for an equal one.
  MetadataId addMetadata(const Metadata& node);
  /// Fills in a node from `addMetadata`, which is how cycles are made.
  void replaceMetadata(MetadataId id, const Metadata& node);

  const NamedMetadata* findNamedMetadata(std::string_view name) const;
  /// Replaces any list of that name. With no operands it only removes.
  void setNamedMetadata(std::string_view name, std::vector<MetadataId> operands);

  AttachmentKind attachmentKind(std::string_view name);
  std::string_view nameOf(AttachmentKind kind) const { return attachmentKinds_[static_cast<u32>(kind)]; }
  u32 attachmentKindCount() const { return static_cast<u32>(attachmentKinds_.size()); }

private:
  TypeId intern(const Type& type);
  MetadataId intern(const Metadata& node);

  std::unique_ptr<Arena> arena_;
  std::vector<Type> types_;
  std::vector<Constant> constants_;
  std::vector<Metadata> metadata_;
  std::vector<std::span<const Attribute>> attributes_;
  std::vector<std::string_view> attachmentKinds_;
  InternTable typeTable_;
  InternTable constantTable_;
  InternTable metadataTable_;
  InternTable attributeTable_;
  InternTable attachmentKindTable_;
};

} // namespace dxilc::dxil
