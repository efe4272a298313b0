#include "import/llvm/reflection.h"

#include "import/llvm/unsupported.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>

namespace dxilc::llvm_import {
namespace {

using ir::DataType;

/// The struct of a `dx.Layout`, or the type itself if it is one.
llvm::StructType* recordOf(llvm::Type* type) {
  llvm::StructType* wrapped = RowLayout::of(type).record;
  return wrapped ? wrapped : llvm::dyn_cast<llvm::StructType>(type);
}

class TypeDescriber {
public:
  TypeDescriber(Shapes& shapes, Arena& arena, const FieldNames& fieldNames)
      : shapes_(shapes), arena_(arena), fieldNames_(fieldNames) {}

  /// Null for a type that HLSL cannot spell, such as i8.
  const DataType* describe(llvm::Type* type, bool isSigned) {
    if (type->isArrayTy())
      return arrayOf(type->getArrayElementType(), type->getArrayNumElements(), isSigned);
    if (!recordOf(type))
      return describeNumbers(type, isSigned);
    if (llvm::Type* element = elementOfPaddedArray(type))
      return arrayOf(element, type->getStructElementType(0)->getArrayNumElements() + 1, isSigned);
    if (const auto found = records_.find(type); found != records_.end())
      return found->second;
    llvm::StringRef name = recordOf(type)->hasName() ? recordOf(type)->getName() : "anon";
    name.consume_front("struct.");
    const DataType* description = structOf(type, name, {});
    return records_[type] = description;
  }

  DataType* structOf(llvm::Type* type, std::string_view name, std::span<const std::string_view> names) {
    SmallVector<ir::Field> fields;
    const SmallVector<StructMember> members = membersOf(shapes_, type);
    const SmallVector<FieldNames::Field> declared = fieldNames_.of(*recordOf(type), members.size());
    for (size_t i = 0; i < members.size(); ++i) {
      const FieldNames::Field field =
          declared.empty() ? FieldNames::Field{i < names.size() ? names[i] : ""} : declared[i];
      if (const DataType* member = describe(members[i].type, field.isSigned))
        fields.push_back(
            {.name = arena_.save(field.name.empty() ? fmt::format("{}_{}", name, i) : std::string(field.name)),
             .type = member,
             .offset = members[i].storedOffset});
    }
    const RowLayout rows = RowLayout::of(type);
    return arena_.make<DataType>(DataType{.kind = DataType::Struct,
                                          .name = arena_.save(name),
                                          .fields = arena_.copy(fields),
                                          .size = rows.record ? rows.size : shapes_.sizeOf(type)});
  }

private:
  const DataType* arrayOf(llvm::Type* element, u64 count, bool isSigned) {
    const DataType* description = count != 0 ? describe(element, isSigned) : nullptr;
    return description ? arena_.make<DataType>(DataType{
                             .kind = DataType::Array, .count = static_cast<u32>(count), .element = description})
                       : nullptr;
  }

  /// In a constant buffer, an array is a struct of its padded elements and then its last. Null for any other type.
  llvm::Type* elementOfPaddedArray(llvm::Type* type) const {
    const auto* record = llvm::dyn_cast<llvm::StructType>(type);
    if (!record || !record->isLiteral() || record->getNumElements() != 2 || !record->getElementType(0)->isArrayTy())
      return nullptr;
    llvm::Type *padded = record->getElementType(0)->getArrayElementType(), *last = record->getElementType(1);
    const bool matches = padded->isStructTy() && padded->getStructNumElements() == 2 &&
                         padded->getStructElementType(0) == last && membersOf(shapes_, padded).size() == 1;
    return matches ? last : nullptr;
  }

  const DataType* describeNumbers(llvm::Type* type, bool isSigned) {
    const Leaves lanes = shapes_.of(type).leaves;
    if (lanes.empty() || !lanes[0].isNumber() || lanes[0].bits == 1 ||
        ir::Type(shapes_.holderOf(lanes[0])).width() != lanes[0].bits)
      return nullptr;
    if (lanes.size() > 4)
      return arrayOf(type->getScalarType(), lanes.size(), isSigned);
    return arena_.make<DataType>(DataType{.kind = type->isVectorTy() ? DataType::Vector : DataType::Scalar,
                                          .component = componentTypeOf(shapes_.holderOf(lanes[0]), isSigned),
                                          .count = type->isVectorTy() ? static_cast<u32>(lanes.size()) : 0});
  }

  Shapes& shapes_;
  Arena& arena_;
  const FieldNames& fieldNames_;
  HashMap<const llvm::Type*, const DataType*> records_;
};

/// As HLSL spells it, without its arguments.
std::string templateNameOf(const ResourceType& resource) {
  using enum ops::ResourceKind;
  if (resource.kind == Sampler)
    return resource.compares ? "SamplerComparisonState" : "SamplerState";
  const std::string_view access = resource.isRasterizerOrdered ? "RasterizerOrdered" : resource.isWritable ? "RW" : "";
  if (ops::isTexture(resource.kind))
    return fmt::format("{}Texture{}{}", access,
                       ops::isCube(resource.kind) ? "Cube" : fmt::format("{}D", ops::axisCount(resource.kind)),
                       ops::isArrayed(resource.kind) ? "Array" : "");
  return fmt::format("{}{}Buffer", access,
                     resource.kind == RawBuffer          ? "ByteAddress"
                     : resource.kind == StructuredBuffer ? "Structured"
                                                         : "");
}

/// 64-bit numbers are stored in typed resources as uints.
u32 typedDetailOf(Shapes& shapes, const ResourceType& buffer, const DataType* texel) {
  if (!texel || texel->kind > DataType::Vector || shapes.sizeOf(buffer.element) > 16)
    fail("'{}' does not fit the four channels of a texel", spell(buffer.element));
  const bool isWords = shapes.laneOf(buffer.element).bits == 64;
  return ops::ResourceProperties::typedDetail(isWords ? ops::ComponentType::U32 : texel->component,
                                              std::max(texel->count, 1U));
}

} // namespace

SmallVector<StructMember> membersOf(const Shapes& shapes, llvm::Type* record) {
  SmallVector<StructMember> members;
  if (shapes.sizeOf(record) == 0)
    return members;
  llvm::StructType* fields = recordOf(record);
  const RowLayout rows = RowLayout::of(record);
  for (u32 i = 0; i < fields->getNumElements(); ++i) {
    const u32 offset = shapes.layout().offsetOf(fields, i);
    if (llvm::Type* type = fields->getElementType(i);
        !type->isTargetExtTy() || type->getTargetExtName() != "dx.Padding")
      members.push_back({type, offset, rows.record ? rows.offsets[i] : offset});
  }
  return members;
}

ops::ComponentType componentTypeOf(Scalar scalar, bool isSigned) {
  using enum ops::ComponentType;
  switch (scalar) {
  case Scalar::I16: return isSigned ? I16 : U16;
  case Scalar::I32: return isSigned ? I32 : U32;
  case Scalar::I64: return isSigned ? I64 : U64;
  case Scalar::F16: return F16;
  case Scalar::F32: return F32;
  case Scalar::F64: return F64;
  default: return I1;
  }
}

const DataType* describeResource(Shapes& shapes, Arena& arena, const FieldNames& fieldNames,
                                 const ResourceType& resource, std::string_view name,
                                 std::span<const std::string_view> memberNames) {
  using enum ops::ResourceKind;
  TypeDescriber describer(shapes, arena, fieldNames);
  ops::ResourceProperties properties{.kind = resource.kind,
                                     .isUav = resource.isWritable,
                                     .rasterizerOrdered = resource.isRasterizerOrdered,
                                     .comparisonOrCounter = resource.compares};
  if (resource.kind == CBuffer) {
    DataType* block = describer.structOf(resource.element, name, memberNames);
    properties.detail = block->size;
    block->properties = properties;
    return block;
  }

  const DataType* element = nullptr;
  if (ops::isTyped(resource.kind)) {
    element = describer.describe(resource.element, resource.isSigned);
    properties.detail = typedDetailOf(shapes, resource, element);
  } else if (resource.kind == StructuredBuffer) {
    properties.detail = shapes.sizeOf(resource.element);
    if (properties.detail == 0)
      fail("the elements of a structured buffer have no size");
    element = describer.describe(resource.element, true);
    if (!element)
      element = describer.describe(llvm::Type::getInt32Ty(resource.element->getContext()), true);
  }
  return arena.make<DataType>(DataType{.kind = DataType::Resource,
                                       .element = element,
                                       .name = arena.save(templateNameOf(resource)),
                                       .properties = properties});
}

} // namespace dxilc::llvm_import
