#pragma once

#include "dxil/emit/debug_nodes.h"
#include "ir/debug_info.h"

namespace dxilc::emit {

/// Writes types as DXC does, since debuggers know vectors and matrices by their names and template arguments.
class DebugTypeWriter {
public:
  explicit DebugTypeWriter(DebugNodes& nodes) : nodes_(nodes) {}

  /// Null for void.
  dxil::MetadataId of(const ir::DebugType* type);
  dxil::MetadataId of(const ir::Variable& variable);
  /// Those that have been written.
  std::span<const dxil::MetadataId> enums() const { return enums_; }

private:
  dxil::MetadataId write(const ir::DebugType& type);
  dxil::MetadataId basicTypeOf(const ir::DebugType& scalar);
  dxil::MetadataId named(std::string_view name, dxil::MetadataId type, SourceLoc loc = SourceLoc::None);
  dxil::MetadataId writeNumbers(const ir::DebugType& type);
  dxil::MetadataId writeArray(const ir::DebugType& type);
  dxil::MetadataId writeEnum(const ir::DebugType& type);
  dxil::MetadataId writeStruct(const ir::DebugType& type);
  void addMember(std::vector<dxil::MetadataId>& list, const ir::DebugMember& member, dxil::MetadataId owner);
  dxil::MetadataId composite(u64 tag, std::string_view name, const ir::DebugType& type,
                             std::span<const dxil::MetadataId> elements, dxil::MetadataId base = dxil::MetadataId::Null,
                             dxil::MetadataId arguments = dxil::MetadataId::Null);
  dxil::MetadataId numberArgument(std::string_view name, u32 value);

  DebugNodes& nodes_;
  HashMap<const ir::DebugType*, dxil::MetadataId> written_, constants_;
  HashMap<std::string_view, dxil::MetadataId> basicTypes_;
  std::vector<dxil::MetadataId> enums_;
};

} // namespace dxilc::emit
