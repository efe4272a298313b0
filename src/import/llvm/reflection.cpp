#include "import/llvm/reflection.h"

#include "import/llvm/unsupported.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>

namespace dxilc::llvm_import {
namespace {

using ir::DataType;

class TypeDescriber {
public:
  TypeDescriber(Shapes& shapes, Arena& arena, bool isSigned) : shapes_(shapes), arena_(arena), isSigned_(isSigned) {}

  /// Null for a type that HLSL cannot spell, such as i8.
  const DataType* describe(llvm::Type* type) {
    if (const auto found = described_.find(type); found != described_.end())
      return found->second;
    const DataType* description = type->isStructTy() ? describeRecord(llvm::cast<llvm::StructType>(type))
                                  : type->isArrayTy()
                                      ? arrayOf(type->getArrayElementType(), type->getArrayNumElements())
                                      : describeNumbers(type);
    return described_[type] = description;
  }

  DataType* structOf(llvm::Type* type, std::string_view name, std::span<const std::string_view> names) {
    SmallVector<ir::Field> fields;
    const SmallVector<StructMember> members = membersOf(shapes_, type);
    for (size_t i = 0; i < members.size(); ++i) {
      const bool isNamed = i < names.size() && !names[i].empty();
      if (const DataType* member = describe(members[i].type))
        fields.push_back({.name = arena_.save(isNamed ? std::string(names[i]) : fmt::format("{}_{}", name, i)),
                          .type = member,
                          .offset = members[i].offset});
    }
    return arena_.make<DataType>(DataType{.kind = DataType::Struct,
                                          .name = arena_.save(name),
                                          .fields = arena_.copy(fields),
                                          .size = shapes_.sizeOf(type)});
  }

private:
  const DataType* arrayOf(llvm::Type* element, u64 count) {
    const DataType* description = count != 0 ? describe(element) : nullptr;
    return description ? arena_.make<DataType>(DataType{
                             .kind = DataType::Array, .count = static_cast<u32>(count), .element = description})
                       : nullptr;
  }

  /// In a constant buffer, an array is a struct of its padded elements and then its last.
  const DataType* describeRecord(llvm::StructType* type) {
    if (type->isLiteral() && type->getNumElements() == 2 && type->getElementType(0)->isArrayTy()) {
      llvm::Type* padded = type->getElementType(0)->getArrayElementType();
      if (padded->isStructTy() && padded->getStructNumElements() == 2 &&
          padded->getStructElementType(0) == type->getElementType(1) && membersOf(shapes_, padded).size() == 1)
        return arrayOf(type->getElementType(1), type->getElementType(0)->getArrayNumElements() + 1);
    }
    llvm::StringRef name = type->hasName() ? type->getName() : "anon";
    name.consume_front("struct.");
    return structOf(type, name, {});
  }

  const DataType* describeNumbers(llvm::Type* type) {
    const Leaves lanes = shapes_.of(type).leaves;
    if (lanes.empty() || !lanes[0].isNumber() || lanes[0].bits == 1 ||
        ir::Type(shapes_.holderOf(lanes[0])).width() != lanes[0].bits)
      return nullptr;
    if (lanes.size() > 4)
      return arrayOf(type->getScalarType(), lanes.size());
    return arena_.make<DataType>(DataType{.kind = type->isVectorTy() ? DataType::Vector : DataType::Scalar,
                                          .component = componentTypeOf(shapes_.holderOf(lanes[0]), isSigned_),
                                          .count = type->isVectorTy() ? static_cast<u32>(lanes.size()) : 0});
  }

  Shapes& shapes_;
  Arena& arena_;
  bool isSigned_;
  HashMap<const llvm::Type*, const DataType*> described_;
};

/// 64-bit numbers are stored in typed buffers as uints.
u32 typedDetailOf(Shapes& shapes, const BufferType& buffer, const DataType* texel) {
  if (!texel || texel->kind > DataType::Vector || shapes.sizeOf(buffer.element) > 16)
    fail("'{}' does not fit the four channels of a typed buffer", spell(buffer.element));
  const bool isWords = shapes.laneOf(buffer.element).bits == 64;
  return ops::ResourceProperties::typedDetail(isWords ? ops::ComponentType::U32 : texel->component,
                                              std::max(texel->count, 1U));
}

} // namespace

SmallVector<StructMember> membersOf(const Shapes& shapes, llvm::Type* record) {
  SmallVector<StructMember> members;
  if (shapes.sizeOf(record) == 0)
    return members;
  const llvm::StructLayout& offsets = *shapes.layout().getStructLayout(llvm::cast<llvm::StructType>(record));
  for (u32 i = 0; i < record->getStructNumElements(); ++i)
    if (llvm::Type* type = record->getStructElementType(i);
        !type->isTargetExtTy() || type->getTargetExtName() != "dx.Padding")
      members.push_back({type, static_cast<u32>(offsets.getElementOffset(i))});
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

const DataType* describeBuffer(Shapes& shapes, ir::Module& module, const BufferType& buffer, std::string_view name,
                               std::span<const std::string_view> memberNames) {
  using enum ops::ResourceKind;
  TypeDescriber describer(shapes, module.arena, buffer.isSigned);
  ops::ResourceProperties properties{
      .kind = buffer.kind, .isUav = buffer.isWritable, .rasterizerOrdered = buffer.isRasterizerOrdered};
  if (buffer.kind != RawBuffer)
    properties.detail = shapes.sizeOf(buffer.element);
  if (buffer.kind == CBuffer) {
    DataType* block = describer.structOf(buffer.element, name, memberNames);
    block->properties = properties;
    return block;
  }

  const DataType* element = buffer.kind == RawBuffer ? nullptr : describer.describe(buffer.element);
  if (buffer.kind == TypedBuffer)
    properties.detail = typedDetailOf(shapes, buffer, element);
  else if (buffer.kind == StructuredBuffer && properties.detail == 0)
    fail("the elements of a structured buffer have no size");
  else if (buffer.kind == StructuredBuffer && !element)
    element = describer.describe(llvm::Type::getInt32Ty(buffer.element->getContext()));
  const std::string templateName = fmt::format("{}{}Buffer",
                                               buffer.isRasterizerOrdered ? "RasterizerOrdered"
                                               : buffer.isWritable        ? "RW"
                                                                          : "",
                                               buffer.kind == RawBuffer          ? "ByteAddress"
                                               : buffer.kind == StructuredBuffer ? "Structured"
                                                                                 : "");
  return module.arena.make<DataType>(DataType{.kind = DataType::Resource,
                                              .element = element,
                                              .name = module.arena.save(templateName),
                                              .properties = properties});
}

} // namespace dxilc::llvm_import
