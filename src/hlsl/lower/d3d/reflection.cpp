#include "hlsl/lower/d3d/reflection.h"

#include "base/small_vector.h"

#include <bit>

namespace dxilc::lower::d3d {
namespace {

using sema::ObjectKind;

/// Four bits for each stage, of which the lowest is `read` and the next `write`.
u16 payloadAccessBits(sema::PayloadAccess access) {
  u32 bits = 0;
  for (u32 stage = 0; stage < 4; ++stage)
    bits |= ((access.read >> stage & 1U) | (access.write >> stage & 1U) << 1) << stage * 4;
  return static_cast<u16>(bits);
}

} // namespace

ops::ComponentType componentTypeOf(Scalar scalar, sema::Norm norm) {
  using enum ops::ComponentType;
  const auto byWidth = [&](auto narrow, auto usual, auto wide) {
    return sema::bitWidth(scalar) == 16 ? narrow : sema::bitWidth(scalar) == 32 ? usual : wide;
  };
  if (scalar == Scalar::Bool)
    return I1;
  if (scalar == Scalar::PackedInt8 || scalar == Scalar::PackedUInt8)
    return scalar == Scalar::PackedInt8 ? PackedS8x32 : PackedU8x32;
  if (!sema::isFloat(scalar))
    return sema::isSignedInteger(scalar) ? byWidth(I16, I32, I64) : byWidth(U16, U32, U64);
  if (norm == sema::Norm::None)
    return byWidth(F16, F32, F64);
  return norm == sema::Norm::Signed ? byWidth(SNormF16, SNormF32, SNormF64) : byWidth(UNormF16, UNormF32, UNormF64);
}

ops::ResourceClass resourceClassOf(const Type* resource) {
  switch (sema::classOf(resource->object)) {
  case sema::ObjectClass::Uav: return ops::ResourceClass::Uav;
  case sema::ObjectClass::Cbv: return ops::ResourceClass::CBuffer;
  case sema::ObjectClass::Sampler: return ops::ResourceClass::Sampler;
  default: return ops::ResourceClass::Srv;
  }
}

const ir::DataType* Reflection::describe(const Type* type) {
  if (const auto found = described_.find(type); found != described_.end())
    return found->second;
  ir::DataType description;
  if (type->isNumeric())
    description = describeNumeric(type);
  else if (type->is(TypeKind::Array))
    description = {.kind = ir::DataType::Array, .count = type->count, .element = describe(type->element)};
  else if (type->is(TypeKind::Struct))
    description = describeStruct(type);
  else
    description = {.kind = ir::DataType::Resource,
                   .element = type->element ? describe(type->element) : nullptr,
                   .name = sema::nameOf(type->object),
                   .properties = propertiesOf(type)};
  return described_[type] = arena_.make<ir::DataType>(description);
}

ir::DataType Reflection::describeNumeric(const Type* type) const {
  const ops::ComponentType component = componentTypeOf(type->scalar, type->norm);
  if (type->is(TypeKind::Matrix))
    return {.kind = ir::DataType::Matrix,
            .component = component,
            .rows = static_cast<u8>(type->rows),
            .columns = static_cast<u8>(type->columns),
            .rowMajor = program_.isRowMajor(type)};
  if (type->is(TypeKind::Vector))
    return {.kind = ir::DataType::Vector, .component = component, .count = type->columns};
  return {.component = component};
}

ir::DataType Reflection::describeStruct(const Type* type) {
  const std::span<const Member> members = shapes_.members(type);
  const sema::Layout layout = rows_.of(type);
  SmallVector<ir::Field> fields;
  for (u32 i = 0; i < members.size(); ++i) {
    const sema::Field* source = members[i].field;
    if (!source && members[i].slots == 0)
      continue;
    ir::Field field{.type = describe(members[i].type), .offset = layout.offsets[i]};
    if (!source) {
      field.name = nameOf(members[i]);
    } else if (source->bitWidth != 0) {
      field.bitFields = describeBitFields(type, i);
    } else {
      field.name = source->name;
      field.semantic = source->semantic;
      field.precise = source->modifiers.has(sema::Modifier::Precise);
      field.payloadAccess = payloadAccessBits(source->payloadAccess);
    }
    fields.push_back(field);
  }
  return {.kind = ir::DataType::Struct, .name = type->record->name, .fields = arena_.copy(fields), .size = layout.size};
}

std::span<const ir::Field> Reflection::describeBitFields(const Type* type, u32 member) {
  const Shape& shape = shapes_.ofStruct(type);
  const std::span<const sema::Field> all = type->record->fields;
  SmallVector<ir::Field> fields;
  for (size_t i = shape.members[member].field - all.data(); i < all.size() && shape.memberOfField[i] == member; ++i)
    fields.push_back(
        {.name = all[i].name, .type = describe(all[i].type), .offset = all[i].bitOffset, .bitWidth = all[i].bitWidth});
  return arena_.copy(fields);
}

ops::ResourceProperties Reflection::propertiesOf(const Type* resource) {
  ops::ResourceProperties properties{.kind = resourceKindOf(resource),
                                     .isUav = resourceClassOf(resource) == ops::ResourceClass::Uav,
                                     .rasterizerOrdered = sema::isRasterizerOrdered(resource->object),
                                     .globallyCoherent = resource->coherence == sema::Coherence::Global,
                                     .comparisonOrCounter = resource->is(ObjectKind::SamplerComparisonState),
                                     .reorderCoherent = resource->coherence == sema::Coherence::Reorder};
  const ops::ResourceKind kind = properties.kind;
  if (ops::isTyped(kind)) {
    properties.detail = typedDetailOf(resource);
  } else if (ops::isFeedbackTexture(kind)) {
    properties.detail = resource->count;
  } else if (kind == ops::ResourceKind::CBuffer || kind == ops::ResourceKind::TBuffer) {
    properties.detail = rows_.of(resource->element).size;
  } else if (kind == ops::ResourceKind::StructuredBuffer) {
    const sema::Layout layout = packed_.of(resource->element);
    properties.detail = layout.size;
    if (resource->element->is(TypeKind::Struct) || resource->element->is(TypeKind::Matrix))
      properties.alignmentLog2 = static_cast<u8>(std::countr_zero(layout.alignment));
  }
  return properties;
}

/// Bools, packed bytes and 64-bit numbers are stored in typed resources as uints.
u32 Reflection::typedDetailOf(const Type* resource) {
  const Type* texel = resource->element;
  const Scalar scalar = texel->scalar;
  const bool isWords = scalar == Scalar::Bool || scalar == Scalar::PackedInt8 || scalar == Scalar::PackedUInt8 ||
                       sema::bitWidth(scalar) == 64;
  return ops::ResourceProperties::typedDetail(isWords ? ops::ComponentType::U32 : componentTypeOf(scalar, texel->norm),
                                              shapes_.slots(texel), resource->count);
}

} // namespace dxilc::lower::d3d
