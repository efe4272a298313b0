#pragma once

#include "import/dxil/lines.h"

namespace dxilc::dxil_import {

/// Turns the types of DXIL's debug information into the IR's.
class DebugTypes {
public:
  DebugTypes(const dxil::Module& source, Lines& lines, Arena& arena) : source_(source), lines_(lines), arena_(arena) {}

  /// Null for void, and for a type that is damaged or too large.
  const ir::DebugType* of(dxil::MetadataId node, u32 depth = 0);

private:
  u64 number(dxil::MetadataId node, std::string_view name) const { return debugField(source_[node], name); }
  dxil::MetadataId field(dxil::MetadataId node, std::string_view name) const { return lines_.fieldOf(node, name); }
  ir::DebugType sized(ir::DebugType::Kind kind, dxil::MetadataId node) const;
  const ir::DebugType* convert(dxil::MetadataId node, u32 depth);
  const ir::DebugType* scalarOf(dxil::MetadataId node);
  const ir::DebugType* aliasOf(dxil::MetadataId node, u32 depth);
  const ir::DebugType* enumOf(dxil::MetadataId node);
  const ir::DebugType* arrayOf(dxil::MetadataId node, u32 depth);
  const ir::DebugType* recordOf(dxil::MetadataId node, u32 depth);
  void addMember(dxil::MetadataId node, const ir::DebugType& type, ir::DebugType& record,
                 std::vector<ir::DebugMember>& members);

  const dxil::Module& source_;
  Lines& lines_;
  Arena& arena_;
  HashMap<dxil::MetadataId, const ir::DebugType*> known_;
};

/// The slot that starts at a bit.
std::optional<u32> slotAt(const ir::DebugType& type, u64 offset);

} // namespace dxilc::dxil_import
