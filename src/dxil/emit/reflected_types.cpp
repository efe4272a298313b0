#include "dxil/emit/reflected_types.h"

#include "base/format.h"
#include "base/small_vector.h"

namespace dxilc::emit {
namespace {

using dxil::TypeId;
using ir::DataType;

struct ComponentInfo {
  TypeId type;
  std::string_view name;
  std::string_view minPrecisionName;
};

/// Indexed by ops::ComponentType.
constexpr ComponentInfo componentTable[] = {{TypeId::I32, "int"},
                                            {TypeId::I32, "bool"},
                                            {TypeId::I16, "short", "min16int"},
                                            {TypeId::I16, "unsigned short", "min16uint"},
                                            {TypeId::I32, "int"},
                                            {TypeId::I32, "unsigned int"},
                                            {TypeId::I64, "long long"},
                                            {TypeId::I64, "unsigned long long"},
                                            {TypeId::Half, "half", "min16float"},
                                            {TypeId::Float, "float"},
                                            {TypeId::Double, "double"},
                                            {TypeId::Half, "half", "min16float"},
                                            {TypeId::Half, "half", "min16float"},
                                            {TypeId::Float, "float"},
                                            {TypeId::Float, "float"},
                                            {TypeId::Double, "double"},
                                            {TypeId::Double, "double"},
                                            {TypeId::I32, "int8_t4_packed"},
                                            {TypeId::I32, "uint8_t4_packed"}};

const ComponentInfo& infoOf(ops::ComponentType component) { return componentTable[static_cast<u32>(component)]; }

std::string_view spellingOf(ops::ComponentType component, bool minPrecision) {
  const ComponentInfo& info = infoOf(component);
  return minPrecision && !info.minPrecisionName.empty() ? info.minPrecisionName : info.name;
}

/// As Clang spells a template argument.
void appendSpelling(std::string& out, const DataType& type, bool minPrecision) {
  const std::string_view scalar = spellingOf(type.component, minPrecision);
  if (type.kind == DataType::Vector) {
    appendFormat(out, "vector<{}, {}>", scalar, type.count);
  } else if (type.kind == DataType::Matrix) {
    appendFormat(out, "matrix<{}, {}, {}>", scalar, type.rows, type.columns);
  } else if (type.kind == DataType::Array) {
    appendSpelling(out, *type.element, minPrecision);
    appendFormat(out, " [{}]", type.count);
  } else {
    out += type.kind == DataType::Scalar ? scalar : type.name;
  }
}

std::string objectNameOf(const DataType& resource, bool minPrecision) {
  std::string name(resource.element ? "class." : "struct.");
  name += resource.name;
  if (!resource.element)
    return name;
  name += '<';
  appendSpelling(name, *resource.element, minPrecision);
  if (ops::isMultisampled(resource.properties.kind))
    appendFormat(name, ", {}", resource.properties.sampleCount());
  return name += name.back() == '>' ? " >" : ">";
}

dxil::FieldAnnotation annotationOf(const ir::Field& field) {
  const DataType* type = field.type;
  while (type->kind == DataType::Array)
    type = type->element;
  dxil::FieldAnnotation annotation{.name = field.name,
                                   .semantic = field.semantic,
                                   .componentType = type->component,
                                   .precise = field.precise,
                                   .bitWidth = field.bitWidth};
  annotation.cbufferOffset = field.offset;
  if (type->kind == DataType::Matrix)
    annotation.matrix = {type->rows, type->columns,
                         type->rowMajor ? dxil::MatrixOrientation::RowMajor : dxil::MatrixOrientation::ColumnMajor};
  else if (type->kind == DataType::Vector)
    annotation.vectorSize = type->count;
  else if (type->kind == DataType::Resource)
    annotation.resourceProperties = type->properties.encode();
  for (const ir::Field& bitField : field.bitFields)
    annotation.bitFields.push_back(annotationOf(bitField));
  return annotation;
}

/// A read belongs to the last variable that starts at or before it. With packoffset, they come in any order.
void markReadVariables(std::vector<dxil::FieldAnnotation>& variables, std::span<const u32> offsets) {
  std::vector<std::pair<u32, u32>> starts;
  for (u32 index = 0; index < variables.size(); ++index)
    starts.emplace_back(*variables[index].cbufferOffset, index);
  std::ranges::sort(starts);
  for (const u32 offset : offsets) {
    const auto after = std::ranges::upper_bound(starts, std::pair(offset, ~0U));
    if (after != starts.begin())
      variables[after[-1].second].usedInCBuffer = true;
  }
}

} // namespace

ReflectedTypes::ReflectedTypes(Declarations& declarations, std::vector<dxil::StructAnnotation>& annotations)
    : declarations_(declarations), module_(declarations.module()), annotations_(annotations),
      hasMinPrecision_(!declarations.source().target.native16Bit),
      usesHostLayout_(hasMinPrecision_ && !declarations.source().target.isOffline()) {}

TypeId ReflectedTypes::structOf(const ir::Resource& resource, const ResourceUse& use) {
  const DataType& type = *resource.type;
  if (type.kind == DataType::Struct)
    return reflectStruct(type.name, type.fields, type.size, &use).type;
  if (resource.properties.kind != ops::ResourceKind::CBuffer && resource.properties.kind != ops::ResourceKind::TBuffer)
    return objectOf(type);
  // A ConstantBuffer is a block of one variable, with the same name.
  const ir::Field variable{.name = resource.name, .type = type.element};
  return reflectStruct(resource.name, {&variable, 1}, type.element->size, &use).type;
}

ReflectedTypes::Reflected ReflectedTypes::reflect(const DataType& type) {
  switch (type.kind) {
  case DataType::Scalar: return reflectScalar(type.component);
  case DataType::Vector: {
    const Reflected lane = reflectScalar(type.component);
    return {module_.vectorType(lane.type, type.count), lane.differsOnHost};
  }
  case DataType::Matrix: return reflectMatrix(type);
  case DataType::Array: {
    const Reflected element = reflect(*type.element);
    return element.type == TypeId::None ? element
                                        : Reflected{module_.arrayType(element.type, type.count), element.differsOnHost};
  }
  case DataType::Resource: return usesHostLayout_ ? Reflected{TypeId::None, true} : Reflected{objectOf(type)};
  default:
    if (const auto known = structs_.find(&type); known != structs_.end())
      return known->second;
    const Reflected made = reflectStruct(std::string("struct.").append(type.name), type.fields, type.size);
    return structs_[&type] = made;
  }
}

ReflectedTypes::Reflected ReflectedTypes::reflectScalar(ops::ComponentType component) const {
  const TypeId type = infoOf(component).type;
  if (usesHostLayout_ && module_[type].bits == 16)
    return {type == TypeId::Half ? TypeId::Float : TypeId::I32, true};
  return {type};
}

ReflectedTypes::Reflected ReflectedTypes::reflectMatrix(const DataType& matrix) {
  const TypeId scalar = reflectScalar(matrix.component).type;
  if (usesHostLayout_) {
    const TypeId vector = module_.vectorType(scalar, matrix.rowMajor ? matrix.columns : matrix.rows);
    const u32 count = matrix.rowMajor ? matrix.rows : matrix.columns;
    return {count > 1 ? module_.arrayType(vector, count) : vector, true};
  }
  std::string name;
  appendFormat(name, "class.matrix.{}.{}.{}", spellingOf(matrix.component, hasMinPrecision_), matrix.rows,
               matrix.columns);
  return {module_.structType(name, {module_.arrayType(module_.vectorType(scalar, matrix.columns), matrix.rows)})};
}

ReflectedTypes::Reflected ReflectedTypes::reflectStruct(std::string_view name, std::span<const ir::Field> fields,
                                                        u32 size, const ResourceUse* use) {
  dxil::StructAnnotation annotation{.cbufferSize = size};
  annotation.fields.reserve(fields.size());
  SmallVector<TypeId, 32> members;
  bool differsOnHost = false;
  for (const ir::Field& field : fields) {
    const Reflected member = reflect(*field.type);
    differsOnHost |= member.differsOnHost;
    if (member.type == TypeId::None)
      continue;
    members.push_back(member.type);
    annotation.fields.push_back(annotationOf(field));
    annotation.fields.back().usedInCBuffer =
        use && use->hasDynamicRow && !use->knowsDynamicRows && field.type->kind > DataType::Vector;
  }
  if (use)
    markReadVariables(annotation.fields, use->offsets);
  const TypeId type = annotation.type =
      declarations_.namedStruct(differsOnHost ? std::string("hostlayout.").append(name) : std::string(name),
                                asSpan(members), [&](TypeId candidate) { return !claimAnnotation(candidate); });
  if (size)
    annotations_.push_back(std::move(annotation));
  return {type, differsOnHost};
}

TypeId ReflectedTypes::texelOf(const DataType& element) {
  if (element.kind > DataType::Vector)
    return reflect(element).type;
  const TypeId scalar = infoOf(element.component).type;
  return element.kind == DataType::Vector ? module_.vectorType(scalar, element.count) : scalar;
}

TypeId ReflectedTypes::objectOf(const DataType& resource) {
  const std::string name = objectNameOf(resource, hasMinPrecision_);
  const ops::ResourceKind kind = resource.properties.kind;
  if (kind == ops::ResourceKind::StructuredBuffer)
    return structuredBufferOf(resource, name);
  SmallVector<TypeId> members{resource.element && ops::isTyped(kind) ? texelOf(*resource.element) : TypeId::I32};
  if (ops::isTexture(kind) && !ops::isCube(kind) && !resource.properties.isUav)
    members.push_back(
        module_.structType(name + (ops::isMultisampled(kind) ? "::sample_type" : "::mips_type"), {TypeId::I32}));
  return declarations_.namedStruct(name, asSpan(members));
}

TypeId ReflectedTypes::structuredBufferOf(const DataType& resource, const std::string& name) {
  const Reflected element = reflect(*resource.element);
  const TypeId type =
      declarations_.namedStruct(element.differsOnHost ? "hostlayout." + name : name, {&element.type, 1});
  if (claimAnnotation(type)) {
    const u32 size = resource.element->kind == DataType::Struct ? resource.element->size : resource.properties.detail;
    annotations_.push_back({type, size, {annotationOf({.name = "h", .type = resource.element})}, {{element.type}}});
  }
  return type;
}

} // namespace dxilc::emit
