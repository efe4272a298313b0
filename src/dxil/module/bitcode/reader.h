#pragma once

#include "base/hash_map.h"
#include "dxil/module/bitcode/bit_reader.h"
#include "dxil/module/module.h"

#include <algorithm>

namespace dxilc::dxil::bitcode {

/// The depth of a type or constant, and how many parts it has when it is written out in full.
struct Extent {
  u32 depth = 1;
  u64 parts = 1;

  void include(Extent inner) {
    depth = std::max(depth, inner.depth + 1);
    parts += inner.parts;
  }
};

/// The state of reading one module: what each number in the bitcode stands for so far.
struct Reader {
  BitReader in;
  Module module;

  std::vector<TypeId> types;
  std::vector<AttributesId> attributeLists{AttributesId::None};
  std::vector<ValueId> values;
  HashMap<u64, AttachmentKind> attachmentKinds;
  /// Indexed by constant.
  std::vector<Extent> constantExtents;

  /// Metadata is added to the module in the order of its numbers, but each function reuses those after the module's.
  u32 moduleMetadataCount = 0;
  /// How many nodes belong to functions that were read before this one.
  u32 retiredMetadataCount = 0;

  TypeId takeType();
  /// A type that an instruction, constant or field may have.
  TypeId takeValueType();
  AttributesId takeAttributes();
  u8 takeAlignmentCode();
  Opcode takeBinaryOpcode(TypeId operands);
  Opcode takeCastOpcode();
  Predicate takePredicate();
  ValueId valueAt(u64 number) const;
  MetadataId metadataAt(u64 number) const;
  /// The id that a node has or will get.
  MetadataId idOfMetadata(u64 number) const {
    return MetadataId{static_cast<u32>(number) + 1 + (number < moduleMetadataCount ? 0 : retiredMetadataCount)};
  }
  u32 metadataCount() const { return module.metadataCount() - 1 - retiredMetadataCount; }
};

/// A Value node of a function, which may name a value before its definition.
struct LocalValueNode {
  MetadataId node;
  u64 valueNumber;
};

/// Each of these reads a block that has been entered.
void readTypes(Reader& reader);
void readConstants(Reader& reader);
/// `locals` is null for the module's own blocks. Clang also puts any node that only one function uses in its block.
void readMetadata(Reader& reader, std::vector<LocalValueNode>* locals);
void readFunction(Reader& reader, Function& function);

} // namespace dxilc::dxil::bitcode
