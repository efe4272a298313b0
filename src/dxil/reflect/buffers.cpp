#include "base/format.h"
#include "dxil/container/parts.h"
#include "dxil/reflect/resources.h"

#include <algorithm>
#include <numeric>

namespace dxilc::reflect {
namespace {

using dxil::FieldAnnotation;
using dxil::TypeId;
using dxil::TypeKind;

constexpr u32 registerSize = 16;
/// Structs that each hold several of the next could make the tree grow exponentially.
constexpr u32 maxTypes = 1'000'000;

struct ScalarFacts {
  std::string_view name;
  /// D3D_SHADER_VARIABLE_TYPE.
  u32 code = 0;
  u32 size = 4;
};

ScalarFacts factsOf(ops::ComponentType type, bool native16Bit) {
  using enum ops::ComponentType;
  switch (type) {
  case I1: return {"bool", 1};
  case I32: return {"int", 2};
  case U32: return {"uint", 19};
  case I64: return {"int64_t", 61, 8};
  case U64: return {"uint64_t", 62, 8};
  case I16: return native16Bit ? ScalarFacts{"int16_t", 58, 2} : ScalarFacts{"min16int", 56};
  case U16: return native16Bit ? ScalarFacts{"uint16_t", 59, 2} : ScalarFacts{"min16uint", 57};
  case F16:
  case SNormF16:
  case UNormF16: return native16Bit ? ScalarFacts{"float16_t", 60, 2} : ScalarFacts{"min16float", 54};
  case F32:
  case SNormF32:
  case UNormF32: return {"float", 3};
  case F64:
  case SNormF64:
  case UNormF64: return {"double", 39, 8};
  default: return {};
  }
}

std::string_view sourceNameOf(std::string_view structName) {
  for (const std::string_view prefix : {"dx.alignment.legacy.", "hostlayout.", "struct.", "class."})
    if (structName.starts_with(prefix))
      structName.remove_prefix(prefix.size());
  return structName;
}

/// The last of several items is not padded to a whole register.
u32 sizeOfRepeated(u32 size, u32 count) { return size + (std::max(count, 1U) - 1) * alignUp(size, registerSize); }

u32 scalarCountOf(const TypeRecord& type) { return type.rows * type.columns * std::max(type.elements, 1U); }

} // namespace

ResourceReflector::ResourceReflector(const dxil::Module& module, const dxil::Shader& shader, Dialect dialect,
                                     Strings& strings)
    : module_(module), shader_(shader), dialect_(dialect), strings_(strings), layout_(module),
      annotations_(module, shader) {}

TypeId ResourceReflector::declaredTypeOf(const dxil::Resource& resource) const {
  if (resource.symbol == dxil::ValueId::None || module_[module_.typeOf(resource.symbol)].kind != TypeKind::Pointer)
    throw dxil::MetadataError{"a resource's symbol is not a pointer"};
  return module_[module_.typeOf(resource.symbol)].element;
}

std::pair<TypeId, u32> ResourceReflector::flatten(TypeId type) const {
  u32 count = 0;
  for (; module_[type].kind == TypeKind::Array; type = module_[type].element)
    count = std::max(count, 1U) * module_[type].count;
  return {type, count};
}

std::span<const FieldAnnotation> ResourceReflector::fieldsOf(TypeId type) const {
  const dxil::StructAnnotation* annotation = annotations_.find(type);
  if (!annotation)
    return {};
  return std::span(annotation->fields).first(std::min(annotation->fields.size(), module_[type].members.size()));
}

std::optional<u32> ResourceReflector::mistakenResourceOf(TypeId type) const {
  static constexpr std::pair<std::string_view, u32> prefixes[] = {{"Texture1D", 6},
                                                                  {"Texture2D", 7},
                                                                  {"Texture3D", 8},
                                                                  {"TextureCube", 9},
                                                                  {"Buffer", 25},
                                                                  {"ConstantBuffer", 26},
                                                                  {"StructuredBuffer", 48},
                                                                  {"AppendStructuredBuffer", 50},
                                                                  {"ConsumeStructuredBuffer", 51}};
  const dxil::Type& element = module_[flatten(type).first];
  // DXC does not recognise the copy of a struct that has the host's layout.
  if (dialect_ != Dialect::Dxc || element.kind != TypeKind::Struct || element.name.starts_with("hostlayout."))
    return std::nullopt;
  for (const auto& [prefix, code] : prefixes)
    if (sourceNameOf(element.name).starts_with(prefix))
      return code;
  return std::nullopt;
}

void ResourceReflector::countType() {
  if (++typeCount_ > maxTypes)
    throw dxil::MetadataError{"the buffers have too many fields"};
}

u32 ResourceReflector::countAround(TypeId type, const TypeRecord& item) const {
  const TypeId element = flatten(type).first;
  const bool isVector = module_[element].kind == TypeKind::Vector;
  const u32 width = isVector ? module_[element].count : 1;
  const u32 itemDimensions = (item.typeClass == TypeClass::Vector ? 1 : 2) - isVector;
  std::vector<u32> dimensions;
  for (; type != element; type = module_[type].element)
    dimensions.push_back(module_[type].count);

  u32 count = 0;
  for (auto inner = dimensions.begin(); inner != dimensions.end(); ++inner) {
    if (std::cmp_less_equal(dimensions.end() - inner, itemDimensions) &&
        std::accumulate(inner, dimensions.end(), width, std::multiplies()) == item.rows * item.columns)
      break;
    count = std::max(count, 1U) * *inner;
  }
  return count;
}

ResourceReflector::SizedType ResourceReflector::typeOf(TypeId type, const FieldAnnotation& field, Packing packing) {
  countType();
  const auto [element, count] = flatten(type);
  const bool isStruct = module_[element].kind == TypeKind::Struct && field.matrix.columns == 0;
  SizedType result = isStruct ? structTypeOf(element, packing) : numericTypeOf(element, field);
  TypeRecord& record = result.type.record;
  record.elements = count;
  // A matrix may be stored as an array of vectors, and a vector as an array of scalars.
  if (module_[element].kind != TypeKind::Struct && record.typeClass != TypeClass::Scalar)
    record.elements = countAround(type, record);
  result.size = sizeOfRepeated(result.size, record.elements);
  addBitFields(result.type, field);
  return result;
}

ResourceReflector::SizedType ResourceReflector::numericTypeOf(TypeId type, const FieldAnnotation& field) {
  const ScalarFacts scalar = factsOf(field.componentType, shader_.has(dxil::ShaderFlag::NativeLowPrecision));
  TypeRecord record{.scalarType = scalar.code, .rows = 1, .columns = 1};
  if (const dxil::MatrixAnnotation& matrix = field.matrix; matrix.columns != 0) {
    const bool isRowMajor = matrix.orientation == dxil::MatrixOrientation::RowMajor;
    record.typeClass = isRowMajor ? TypeClass::RowMajorMatrix : TypeClass::ColumnMajorMatrix;
    record.rows = matrix.rows;
    record.columns = matrix.columns;
    record.name = strings_.save(fmt::format("{}{}x{}", scalar.name, matrix.rows, matrix.columns));
  } else if (field.vectorSize != 0 || module_[type].kind == TypeKind::Vector) {
    record.typeClass = TypeClass::Vector;
    record.columns = field.vectorSize != 0 ? field.vectorSize : module_[type].count;
    record.name = strings_.save(fmt::format("{}{}", scalar.name, record.columns));
  } else {
    record.name = strings_.save(scalar.name == "uint" ? "dword" : scalar.name);
  }
  const u32 size = record.typeClass == TypeClass::ColumnMajorMatrix
                       ? sizeOfRepeated(scalar.size * record.rows, record.columns)
                       : sizeOfRepeated(scalar.size * record.columns, record.rows);
  return {{record}, size};
}

ResourceReflector::SizedType ResourceReflector::structTypeOf(TypeId type, Packing packing) {
  if (const std::optional<u32> code = mistakenResourceOf(type))
    return {{{.typeClass = TypeClass::Object, .scalarType = *code, .name = ""}}};
  SizedType result{
      {{.typeClass = TypeClass::Struct, .rows = 1, .name = strings_.save(sourceNameOf(module_[type].name))}}};
  const std::span<const FieldAnnotation> fields = fieldsOf(type);
  for (u32 index = 0; index < fields.size(); ++index) {
    const FieldAnnotation& field = fields[index];
    if (field.resourceProperties || mistakenResourceOf(module_[type].members[index]))
      continue;
    SizedType member = typeOf(module_[type].members[index], field, packing);
    member.type.memberName = strings_.save(field.name);
    TypeRecord& record = member.type.record;
    record.offset = packing == Packing::Structured ? layout_.fieldOffset(type, index) : field.cbufferOffset.value_or(0);
    result.size = record.offset + member.size;
    result.type.record.columns += scalarCountOf(record);
    result.type.members.push_back(std::move(member.type));
  }
  result.type.record.members = result.type.members.size();
  return result;
}

void ResourceReflector::addBitFields(Type& unit, const FieldAnnotation& field) {
  TypeRecord record = unit.record;
  record.typeClass = TypeClass::BitField;
  for (const FieldAnnotation& bits : field.bitFields) {
    countType();
    record.columns = bits.bitWidth;
    unit.members.push_back({record, strings_.save(bits.name)});
    unit.record.members = unit.members.size();
    record.offset += bits.bitWidth;
  }
}

Buffer ResourceReflector::constantBufferOf(const dxil::Resource& resource) {
  const bool isConstant = resource.resourceClass == ops::ResourceClass::CBuffer;
  const TypeId declared = declaredTypeOf(resource), contents = flatten(declared).first;
  const std::span<const FieldAnnotation> fields = fieldsOf(contents);
  // Before validator 1.5, metadata does not say what is used.
  const bool isAllUsed = fields.size() == 1 || !container::validatorAtLeast(shader_, 5);
  const u32 noSlot = isConstant ? 0 : ~0U;

  Buffer buffer{{strings_.save(resource.name), isConstant ? BufferKind::Constant : BufferKind::Texture,
                 static_cast<u32>(fields.size())}};
  u32 end = 0;
  for (u32 index = 0; index < fields.size(); ++index) {
    const FieldAnnotation& field = fields[index];
    SizedType variable = typeOf(module_[contents].members[index], field, Packing::ConstantBuffer);
    if (isConstant && declared != contents)
      variable.type.record.elements = 1;
    const VariableRecord record{.name = strings_.save(field.name),
                                .offset = field.cbufferOffset.value_or(0),
                                .size = variable.size,
                                .flags = isAllUsed || field.usedInCBuffer ? VariableRecord::usedFlag : 0,
                                .startTexture = noSlot,
                                .startSampler = noSlot};
    end = std::max(end, record.offset + record.size);
    buffer.variables.push_back({record, std::move(variable.type)});
  }
  buffer.record.size = alignUp(isConstant ? resource.cbufferSize : end, registerSize);
  return buffer;
}

Buffer ResourceReflector::structuredBufferOf(const dxil::Resource& resource) {
  std::string name(resource.name);
  TypeId wrapper = declaredTypeOf(resource);
  for (; module_[wrapper].kind == TypeKind::Array; wrapper = module_[wrapper].element)
    name += "[0]";
  const u32 stride = layout_.allocSize(wrapper);
  Variable element{{.name = "$Element",
                    .size = stride,
                    .flags = VariableRecord::usedFlag,
                    .startTexture = ~0U,
                    .startSampler = ~0U}};
  if (const std::span<const FieldAnnotation> fields = fieldsOf(wrapper); !fields.empty())
    element.type = typeOf(module_[wrapper].members[0], fields[0], Packing::Structured).type;
  Buffer buffer{{strings_.save(name), BufferKind::Structured, 1, stride}};
  buffer.variables.push_back(std::move(element));
  return buffer;
}

std::optional<Buffer> ResourceReflector::bufferOf(const dxil::Resource& resource) {
  if (resource.resourceClass == ops::ResourceClass::CBuffer || resource.kind == ops::ResourceKind::TBuffer)
    return constantBufferOf(resource);
  if (resource.kind == ops::ResourceKind::StructuredBuffer)
    return structuredBufferOf(resource);
  return std::nullopt;
}

} // namespace dxilc::reflect
