#pragma once

#include "dxil/module/data_layout.h"
#include "dxil/module/struct_annotations.h"
#include "dxil/reflect/reflect.h"

namespace dxilc::reflect {

/// Describes resources and the layouts of their contents.
class ResourceReflector {
public:
  ResourceReflector(const dxil::Module& module, const dxil::Shader& shader, Dialect dialect, Strings& strings);

  BindingRecord bindingOf(const dxil::Resource& resource);
  /// Nothing but for a constant, texture or structured buffer.
  std::optional<Buffer> bufferOf(const dxil::Resource& resource);

private:
  /// A type, and the bytes that it takes in a constant buffer.
  struct SizedType {
    Type type;
    u32 size = 0;
  };
  enum class Packing : u8 { ConstantBuffer, Structured };

  Buffer constantBufferOf(const dxil::Resource& resource);
  Buffer structuredBufferOf(const dxil::Resource& resource);
  SizedType typeOf(dxil::TypeId type, const dxil::FieldAnnotation& field, Packing packing);
  SizedType numericTypeOf(dxil::TypeId type, const dxil::FieldAnnotation& field);
  SizedType structTypeOf(dxil::TypeId type, Packing packing);
  void addBitFields(Type& unit, const dxil::FieldAnnotation& field);
  u32 flagsOf(const dxil::Resource& resource) const;

  /// What the resource's symbol points to, which may be an array.
  dxil::TypeId declaredTypeOf(const dxil::Resource& resource) const;
  /// The innermost element of an array, and how many it holds, or the type itself and 0.
  std::pair<dxil::TypeId, u32> flatten(dxil::TypeId type) const;
  /// How many of a vector or matrix `item` the type holds, or 0 if it is just one.
  u32 countAround(dxil::TypeId type, const TypeRecord& item) const;
  std::span<const dxil::FieldAnnotation> fieldsOf(dxil::TypeId type) const;
  /// The D3D_SHADER_VARIABLE_TYPE of the resource that the dialect takes this for, if any.
  std::optional<u32> mistakenResourceOf(dxil::TypeId type) const;
  void countType();

  const dxil::Module& module_;
  const dxil::Shader& shader_;
  Dialect dialect_;
  Strings& strings_;
  dxil::DataLayout layout_;
  dxil::StructAnnotations annotations_;
  u32 typeCount_ = 0;
};

} // namespace dxilc::reflect
