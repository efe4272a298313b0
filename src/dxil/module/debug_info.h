#pragma once

#include "dxil/module/module.h"

// The layouts of LLVM 3.7's debug nodes, which the bitcode reader and writer and the printer share.

namespace dxilc::dxil {

enum class DebugFormat : u8 {
  Node,
  String,
  Unsigned,
  Signed,
  /// With the sign in the lowest bit.
  Rotated,
  Bool,
  Tag,
  Encoding,
  Language,
  Flags,
  Virtuality
};

struct DebugField {
  std::string_view name;
  /// In the record, not counting its first operand, which says whether the node is distinct.
  u8 position;
  DebugFormat format;
  /// Printed even when it is zero, null or empty.
  bool required = false;

  constexpr bool isReference() const { return format <= DebugFormat::String; }
};

struct DebugLayout {
  std::string_view name;
  /// In the order of LLVM's assembly.
  std::span<const DebugField> fields;
  /// A bit for each position that holds a reference. The last also stands for all later positions.
  u32 references = 0;

  bool isReference(size_t position) const { return references >> (position < 31 ? position : 31) & 1; }
};

/// Whether a record of metadata with this code is a debug node.
constexpr bool isDebugKind(u64 code) {
  return code == static_cast<u8>(DebugKind::Location) ||
         (code >= static_cast<u8>(DebugKind::Generic) && code <= static_cast<u8>(DebugKind::Module));
}

const DebugLayout& layoutOf(DebugKind kind);

/// A field of a debug node: its number, or the index of the node that it refers to.
u64 debugFieldValue(const Metadata& node, const DebugField& field);
/// The same by name. It is 0 if the node is not a debug node or has no such field.
u64 debugField(const Metadata& node, std::string_view name);

/// A field of a new debug node.
struct DebugValue {
  DebugValue(std::string_view field, u64 number) : name(field), value(number) {}
  DebugValue(std::string_view field, MetadataId node) : DebugValue(field, indexOf(node)) {}

  std::string_view name;
  u64 value;
};

/// The fields that are not given are zero or null.
MetadataId addDebugNode(Module& module, DebugKind kind, std::initializer_list<DebugValue> values, bool distinct);

} // namespace dxilc::dxil
