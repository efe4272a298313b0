#pragma once

#include "hlsl/lower/core/shape.h"
#include "ir/debug_type.h"
#include "ir/module.h"

namespace dxilc::lower {

/// Makes the module's description of each type that a debugger may show.
class DebugTypes {
public:
  DebugTypes(ir::Module& module, sema::TypeTable& types, Shapes& shapes)
      : module_(module), types_(types), shapes_(shapes) {}

  /// Null for void. `alias` is the typedef that the type, or that of its elements, was written with.
  const ir::DebugType* of(const Type* type, const sema::Alias* alias = nullptr);

private:
  ir::DebugType describe(const Type* type, const sema::Alias* alias);
  ir::DebugType describeScalar(Scalar scalar) const;
  ir::DebugType describeEnum(const Type* type);
  ir::DebugType describeStruct(const Type* type);
  std::span<const ir::BitField> bitFieldsFrom(const sema::Record& record, const sema::Field* first);

  ir::Module& module_;
  sema::TypeTable& types_;
  Shapes& shapes_;
  HashMap<std::pair<const Type*, const sema::Alias*>, const ir::DebugType*> known_;
};

} // namespace dxilc::lower
