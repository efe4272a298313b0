#include "import/dxil/data_types.h"

#include "dxil/module/printer.h"
#include "import/dxil/refusal.h"

#include <algorithm>

namespace dxilc::dxil_import {
namespace {

using ir::DataType;
using ops::ComponentType;

constexpr u32 deepestField = 256;

std::string_view withoutPrefixes(std::string_view name, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes)
    if (name.starts_with(prefix))
      name.remove_prefix(prefix.size());
  return name;
}

std::string_view withoutLayout(std::string_view name) {
  return withoutPrefixes(name, {"dx.alignment.legacy.", "hostlayout."});
}

std::string_view sourceNameOf(const dxil::Type& type) {
  return withoutPrefixes(withoutLayout(type.name), {"struct.", "class."});
}

/// For a field whose annotation has been stripped.
ComponentType componentOf(const dxil::Type& scalar) {
  if (scalar.isFloatingPoint())
    return scalar.bits == 16 ? ComponentType::F16 : scalar.bits == 32 ? ComponentType::F32 : ComponentType::F64;
  return scalar.bits == 16 ? ComponentType::I16 : scalar.bits == 64 ? ComponentType::I64 : ComponentType::I32;
}

} // namespace

dxil::TypeId DataTypes::rangeTypeOf(const dxil::Resource& resource) const {
  const dxil::Type& pointer =
      module_[resource.symbol == dxil::ValueId::None ? dxil::TypeId::None : module_.typeOf(resource.symbol)];
  if (pointer.kind != dxil::TypeKind::Pointer)
    fail("the symbol of the resource '{}' is not a pointer", resource.name);
  return pointer.element;
}

std::span<const dxil::FieldAnnotation> DataTypes::fieldsOf(dxil::TypeId type) const {
  const dxil::StructAnnotation* annotation = annotations_.find(type);
  if (!annotation || annotation->fields.size() != module_[type].members.size())
    return {};
  return annotation->fields;
}

const DataType* DataTypes::blockOf(dxil::TypeId type) {
  return arena_.make<DataType>(structOf(type, withoutLayout(module_[type].name)));
}

const DataType* DataTypes::resourceOf(dxil::TypeId type, ops::ResourceProperties properties) {
  DataType resource{.kind = DataType::Resource, .name = sourceNameOf(module_[type])};
  const bool isTyped = ops::isTyped(properties.kind);
  if (isTyped || properties.kind == ops::ResourceKind::StructuredBuffer) {
    if (module_[type].members.empty())
      fail("the type of resource {} does not say what it holds", dxil::printType(module_, type));
    const dxil::TypeId element = module_[type].members.front();
    const std::span<const dxil::FieldAnnotation> fields = fieldsOf(type);
    resource.name = resource.name.substr(0, resource.name.find('<'));
    resource.element = typeOf(element, isTyped ? dxil::FieldAnnotation{.componentType = properties.componentType()}
                                       : fields.empty() ? dxil::FieldAnnotation{}
                                                        : fields.front());
    if (isTyped)
      properties.detail = ops::ResourceProperties::typedDetail(
          properties.componentType(), std::clamp<u64>(scalarCountOf(element), 1, 4), properties.sampleCount());
  }
  resource.properties = properties;
  return arena_.make<DataType>(resource);
}

u64 DataTypes::scalarCountOf(dxil::TypeId id) const {
  u64 count = 1;
  for (; module_[id].isSequence(); id = module_[id].element)
    count *= module_[id].count;
  return count;
}

const DataType* DataTypes::typeOf(dxil::TypeId id, const dxil::FieldAnnotation& field) {
  const dxil::Type& type = module_[id];
  // The host's layout makes a matrix an array of vectors.
  const u64 itemSize = field.matrix.columns != 0 ? u64{field.matrix.rows} * field.matrix.columns : field.vectorSize;
  if (type.kind == dxil::TypeKind::Array &&
      (module_[module_.withoutArrays(id)].kind == dxil::TypeKind::Struct || scalarCountOf(type.element) >= itemSize))
    return arena_.make<DataType>(DataType{
        .kind = DataType::Array, .count = static_cast<u32>(type.count), .element = typeOf(type.element, field)});
  if (type.kind != dxil::TypeKind::Struct || field.matrix.columns != 0)
    return arena_.make<DataType>(numberOf(id, field));

  if (const auto known = structs_.find(id); known != structs_.end())
    return known->second;
  if (++depth_ > deepestField)
    fail("the fields of a buffer are nested more than {} deep", deepestField);
  const auto words = field.resourceProperties;
  const DataType* made = words ? resourceOf(id, ops::ResourceProperties::decode((*words)[0], (*words)[1]))
                               : arena_.make<DataType>(structOf(id, sourceNameOf(type)));
  --depth_;
  return structs_[id] = made;
}

DataType DataTypes::numberOf(dxil::TypeId id, const dxil::FieldAnnotation& field) const {
  if (field.componentType > ComponentType::PackedU8x32)
    fail("the field '{}' has no known type of component", field.name);
  DataType number{.component = field.componentType != ComponentType::Invalid
                                   ? field.componentType
                                   : componentOf(module_[module_.scalarType(module_.withoutArrays(id))])};
  if (const dxil::MatrixAnnotation& matrix = field.matrix; matrix.columns != 0) {
    if (matrix.rows - 1 > 3 || matrix.columns > 4)
      fail("the matrix '{}' cannot have {} rows and {} columns", field.name, matrix.rows, matrix.columns);
    number.kind = DataType::Matrix;
    number.rows = static_cast<u8>(matrix.rows);
    number.columns = static_cast<u8>(matrix.columns);
    number.rowMajor = matrix.orientation == dxil::MatrixOrientation::RowMajor;
  } else if (module_[id].isSequence()) {
    number.kind = DataType::Vector;
    number.count = static_cast<u32>(scalarCountOf(id));
  }
  return number;
}

ir::Field DataTypes::fieldOf(dxil::TypeId type, const dxil::FieldAnnotation& field) {
  const std::span<ir::Field> bitFields = arena_.array<ir::Field>(field.bitFields.size());
  for (size_t i = 0; i < bitFields.size(); ++i)
    bitFields[i] = fieldOf(type, field.bitFields[i]);
  return {.name = arena_.save(field.name),
          .type = typeOf(type, field),
          .offset = field.cbufferOffset.value_or(0),
          .semantic = arena_.save(field.semantic),
          .bitFields = bitFields,
          .bitWidth = static_cast<u8>(field.bitWidth),
          .precise = field.precise};
}

/// A size of zero leaves it without an annotation again.
DataType DataTypes::structOf(dxil::TypeId id, std::string_view name) {
  const std::span<const dxil::TypeId> members = module_[id].members;
  const std::span<const dxil::FieldAnnotation> annotated = fieldsOf(id);
  const std::span<ir::Field> fields = arena_.array<ir::Field>(members.size());
  const dxil::FieldAnnotation stripped;
  for (size_t i = 0; i < fields.size(); ++i)
    fields[i] = fieldOf(members[i], annotated.empty() ? stripped : annotated[i]);
  return {.kind = DataType::Struct,
          .name = name,
          .fields = fields,
          .size = annotated.empty() ? 0 : annotations_.find(id)->cbufferSize};
}

} // namespace dxilc::dxil_import
