#pragma once

#include "hlsl/lower/d3d/layouts.h"
#include "ir/data_type.h"

namespace dxilc::lower {

ops::ComponentType componentTypeOf(Scalar scalar, sema::Norm norm = sema::Norm::None);
ops::ResourceClass resourceClassOf(const Type* resource);
ops::ResourceKind resourceKindOf(const Type* resource);

/// Describes the source's types to the application.
class Reflection {
public:
  /// The descriptions go in `arena`.
  Reflection(Shapes& shapes, Layouts& layouts, Arena& arena) : shapes_(shapes), layouts_(layouts), arena_(arena) {}

  const ir::DataType* describe(const Type* type);
  ops::ResourceProperties propertiesOf(const Type* resource);

private:
  ir::DataType describeNumeric(const Type* type) const;
  ir::DataType describeStruct(const Type* type);
  std::span<const ir::Field> describeBitFields(const Type* type, u32 member);
  u32 typedDetailOf(const Type* resource);

  Shapes& shapes_;
  Layouts& layouts_;
  Arena& arena_;
  HashMap<const Type*, const ir::DataType*> described_;
};

} // namespace dxilc::lower
