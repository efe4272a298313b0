#pragma once

#include "spirv/emit/debug_sources.h"

namespace dxilc::spirv {

/// The source's types, in NonSemantic.Shader.DebugInfo.100.
class DebugTypes {
public:
  explicit DebugTypes(DebugSources& sources) : sources_(sources), writer_(sources.writer) {}

  /// OpTypeVoid for null.
  Id of(const ir::DebugType* type);
  Id arrayOf(const ir::DebugType* element, u32 count);
  /// The indices that lead from a value of a type to one of its slots.
  Operands pathTo(const ir::DebugType& type, u32 slot);

private:
  Id write(const ir::DebugType& type);
  Id writeVector(const ir::DebugType& type, u32 lanes);
  Id writeEnum(const ir::DebugType& type);
  Id writeStruct(const ir::DebugType& type);
  Id number(u64 value) { return writer_.uint32(static_cast<u32>(value)); }

  DebugSources& sources_;
  Writer& writer_;
  HashMap<const ir::DebugType*, Id> written_;
};

} // namespace dxilc::spirv
