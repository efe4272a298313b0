#pragma once

#include "hlsl/lower/core/bound_resources.h"
#include "hlsl/lower/core/shape.h"
#include "hlsl/sema/layout.h"
#include "ir/data_type.h"

namespace dxilc::lower::d3d {

ops::ComponentType componentTypeOf(Scalar scalar, sema::Norm norm = sema::Norm::None);
ops::ResourceClass resourceClassOf(const Type* resource);

/// Describes the source's types to the application.
class Reflection {
public:
  /// The descriptions go in `arena`.
  Reflection(const sema::Program& program, Shapes& shapes, sema::Layouts& packed, sema::Layouts& rows, Arena& arena)
      : program_(program), shapes_(shapes), packed_(packed), rows_(rows), arena_(arena) {}

  const ir::DataType* describe(const Type* type);
  ops::ResourceProperties propertiesOf(const Type* resource);

private:
  ir::DataType describeNumeric(const Type* type) const;
  ir::DataType describeStruct(const Type* type);
  std::span<const ir::Field> describeBitFields(const Type* type, u32 member);
  u32 typedDetailOf(const Type* resource);

  const sema::Program& program_;
  Shapes& shapes_;
  sema::Layouts& packed_;
  sema::Layouts& rows_;
  Arena& arena_;
  HashMap<const Type*, const ir::DataType*> described_;
};

} // namespace dxilc::lower::d3d
