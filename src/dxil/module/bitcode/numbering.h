#pragma once

#include "dxil/module/bitcode.h"

namespace dxilc::dxil::bitcode {

/// Finds what a module's globals, named metadata and bodies reach, and gives each thing its number in the bitcode.
class Numbering {
public:
  Numbering(const Module& module, FunctionBodies bodies);

  bool hasBody(const Function& function) const { return bodies_ == FunctionBodies::Keep && !function.isDeclaration(); }

  // What the module-level blocks hold, in order.
  std::vector<TypeId> types;
  std::vector<AttributesId> attributeLists;
  std::vector<ValueId> moduleConstants;
  std::vector<MetadataId> moduleMetadata;
  u32 attachmentKindCount = static_cast<u32>(AttachmentKind::Precise);

  /// Numbers the values of a function, in place of those of the one before.
  void enterFunction(u32 index);
  std::span<const ValueId> functionConstants() const { return functionConstants_[function_]; }
  std::span<const MetadataId> functionMetadata() const { return functionMetadata_[function_]; }
  u32 firstInstructionNumber() const { return firstInstruction_; }
  u32 moduleValueCount() const { return firstArgument_; }

  u32 operator[](TypeId type) const { return typeNumbers_[indexOf(type)]; }
  /// These two count from 1, and are 0 for none.
  u32 operator[](AttributesId list) const { return attributeNumbers_[static_cast<u32>(list)]; }
  u32 operator[](MetadataId node) const { return metadataNumbers_[indexOf(node)]; }

  u32 operator[](ValueId value) const {
    const u32 index = indexOf(value);
    if (kindOf(value) == ValueKind::Instruction || kindOf(value) == ValueKind::Constant)
      return (kindOf(value) == ValueKind::Constant ? constantNumbers_ : instructionNumbers_)[index];
    return otherNumber(kindOf(value), index);
  }

private:
  static constexpr u32 typeUnseen = ~0U, typeInProgress = ~1U;

  u32 otherNumber(ValueKind kind, u32 index) const;
  void addType(TypeId type) {
    if ((*this)[type] == typeUnseen)
      addNewType(type);
  }
  void addNewType(TypeId id);
  void addAttributes(AttributesId list);
  void addConstant(ValueId value, u32 owner, std::vector<ValueId>& list) {
    // Functions come in order, and the module outranks them all.
    if (kindOf(value) == ValueKind::Constant && constantOwners_[indexOf(value)] < owner)
      addNewConstant(value, owner, list);
  }
  void addNewConstant(ValueId value, u32 owner, std::vector<ValueId>& list);
  void sortConstants(std::vector<ValueId>& list) const;
  u32 numberConstants(std::span<const ValueId> list, u32 next);
  void addBody(u32 index);
  std::vector<MetadataId> findMetadataRoots();
  void addMetadata(std::vector<MetadataId> pending);

  const Module& module_;
  FunctionBodies bodies_;
  std::vector<u32> typeNumbers_;
  std::vector<u32> attributeNumbers_;
  std::vector<u32> metadataNumbers_;
  std::vector<u32> constantNumbers_;
  /// For each constant: 0, `ownedByModule`, or 1 + the index of the last function that listed it.
  std::vector<u32> constantOwners_;
  std::vector<std::vector<ValueId>> functionConstants_;
  std::vector<std::vector<MetadataId>> functionMetadata_;
  std::vector<u32> instructionNumbers_;
  u32 function_ = 0;
  u32 firstArgument_ = 0;
  u32 firstInstruction_ = 0;
};

} // namespace dxilc::dxil::bitcode
