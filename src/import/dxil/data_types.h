#pragma once

#include "base/hash_map.h"
#include "dxil/module/struct_annotations.h"
#include "ir/data_type.h"

namespace dxilc::dxil_import {

/// Recovers the source's types, as reflection shows them, from LLVM's structs and their annotations.
class DataTypes {
public:
  DataTypes(const dxil::Module& module, const dxil::Shader& shader, Arena& arena)
      : module_(module), annotations_(module, shader), arena_(arena) {}

  /// What the resource's symbol points to.
  dxil::TypeId rangeTypeOf(const dxil::Resource& resource) const;
  /// Of a cbuffer or tbuffer.
  const ir::DataType* blockOf(dxil::TypeId type);
  /// Of any other resource. It fills in how many components a texel has.
  const ir::DataType* resourceOf(dxil::TypeId type, ops::ResourceProperties properties);
  /// The variables of a block.
  std::span<const dxil::FieldAnnotation> fieldsOf(dxil::TypeId type) const;

private:
  const ir::DataType* typeOf(dxil::TypeId id, const dxil::FieldAnnotation& field);
  ir::DataType numberOf(dxil::TypeId id, const dxil::FieldAnnotation& field) const;
  ir::Field fieldOf(dxil::TypeId type, const dxil::FieldAnnotation& field);
  ir::DataType structOf(dxil::TypeId id, std::string_view name);
  u64 scalarCountOf(dxil::TypeId id) const;

  const dxil::Module& module_;
  const dxil::StructAnnotations annotations_;
  Arena& arena_;
  HashMap<dxil::TypeId, const ir::DataType*> structs_;
  u32 depth_ = 0;
};

} // namespace dxilc::dxil_import
