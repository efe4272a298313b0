#pragma once

#include "dxil/emit/declarations.h"
#include "dxil/emit/usage.h"
#include "dxil/module/shader.h"

namespace dxilc::emit {

/// Makes the LLVM structs of resources, and the annotations from which reflection learns their fields.
class ReflectedTypes {
public:
  ReflectedTypes(Declarations& declarations, std::vector<dxil::StructAnnotation>& annotations);

  /// Of one resource of the range.
  dxil::TypeId structOf(const ir::Resource& resource, const ResourceUse& use);

private:
  /// Without native 16-bit types, a buffer's fields appear as the host lays them out: every scalar has at least 32
  /// bits, a matrix is an array of its major vectors, and a resource takes no room.
  struct Reflected {
    /// None for what takes no room.
    dxil::TypeId type = dxil::TypeId::None;
    bool differsOnHost = false;
  };

  Reflected reflect(const ir::DataType& type);
  Reflected reflectScalar(ops::ComponentType component) const;
  Reflected reflectMatrix(const ir::DataType& matrix);
  Reflected reflectStruct(std::string_view name, std::span<const ir::Field> fields, u32 size,
                          const ResourceUse* use = nullptr);
  dxil::TypeId objectOf(const ir::DataType& resource);
  dxil::TypeId structuredBufferOf(const ir::DataType& resource, const std::string& name);
  dxil::TypeId texelOf(const ir::DataType& element);
  /// Returns whether the struct had none yet.
  bool claimAnnotation(dxil::TypeId type) { return annotated_.emplace(type, true).second; }

  Declarations& declarations_;
  dxil::Module& module_;
  std::vector<dxil::StructAnnotation>& annotations_;
  const bool hasMinPrecision_;
  /// DXC leaves the types of lib_6_x as the source has them.
  const bool usesHostLayout_;
  HashMap<const ir::DataType*, Reflected> structs_;
  HashMap<dxil::TypeId, bool> annotated_;
};

} // namespace dxilc::emit
