#include "hlsl/lower/vulkan/types.h"

#include "hlsl/lower/core/bound_resources.h"
#include "hlsl/lower/vulkan/attributes.h"
#include "hlsl/lower/vulkan/images.h"
#include "hlsl/sema/layout.h"

namespace dxilc::lower::vulkan {

using sema::ObjectKind;

namespace {

Types::Block blockKindOf(const Type* buffer) {
  return buffer->is(sema::ObjectClass::Cbv)   ? Types::Block::Constants
         : buffer->is(sema::ObjectClass::Uav) ? Types::Block::Storage
                                              : Types::Block::ReadOnlyStorage;
}

/// As DXC has it in the name of a structured buffer's block.
std::string nameInBlock(const Type* type) {
  if (!type->isNumeric())
    return std::string(type->is(TypeKind::Struct) ? shortNameOf(type) : "");
  std::string_view scalar = sema::nameOf(type->scalar);
  if (type->scalar == Scalar::Int16 || type->scalar == Scalar::UInt16)
    scalar = type->scalar == Scalar::Int16 ? "short" : "ushort";
  if (scalar.ends_with("_t"))
    scalar.remove_suffix(2);
  return isTrueMatrix(type)   ? fmt::format("mat{}v{}{}", type->rows, type->columns, scalar)
         : isVectorLike(type) ? fmt::format("v{}{}", type->components(), scalar)
                              : std::string(scalar);
}

} // namespace

std::string_view shortNameOf(const Type* structType) { return nameOf(Member{structType}); }

Declared Types::of(const Type* type, Packing packing, SourceLoc loc) {
  if (type->isNumeric())
    return ofNumeric(type, packing);
  if (type->is(TypeKind::Object))
    packing = Packing::None;
  if (const auto known = known_.find({type, packing}); known != known_.end())
    return known->second;
  const Declared made = make(type, packing, loc);
  return known_[{type, packing}] = made;
}

Declared Types::make(const Type* type, Packing packing, SourceLoc loc) {
  if (type->is(TypeKind::Void))
    return declarations_.typeOf(ir::Scalar::Void);
  if (type->is(ObjectKind::BufferPointer))
    return pointerTo(type->element);
  if (type->is(ObjectKind::SpirvType) || type->is(ObjectKind::SpirvOpaqueType))
    return ofInlineSpirv(type, loc);
  if (type->is(TypeKind::Array) && type->count != 0)
    return declarations_.array(of(type->element, packing, loc), type->count,
                               hasOffsets(packing) ? layouts.of(type, packing).stride : 0);
  if (!type->is(TypeKind::Struct) || !type->record->isComplete)
    diagnostics_.fatal(loc, "in SPIR-V, memory cannot hold a '{}'", sema::spell(type));
  const std::vector<u32> offsets = hasOffsets(packing) ? layouts.ofStruct(type, packing).offsets : std::vector<u32>();
  return declarations_.intern(structOf(shortNameOf(type), partsOf(shapes_, type), packing, offsets));
}

bool Types::isStoredByColumns(const Type* type, Packing packing) const {
  return isTrueMatrix(type) && !sema::isFloat(type->scalar) && hasOffsets(packing) && !program_.isRowMajor(type);
}

Declared Types::ofNumeric(const Type* type, Packing packing) {
  const Scalar scalar = type->scalar == Scalar::Bool && packing != Packing::None ? Scalar::UInt : type->scalar;
  const bool isSigned = sema::isSignedInteger(scalar) || (type->is(TypeKind::Enum) && scalar == Scalar::UInt);
  const auto vector = [&](u32 lanes) { return declarations_.typeOf(irTypeFor(target_, scalar), lanes, isSigned); };
  if (isTrueMatrix(type) && sema::isFloat(scalar))
    return declarations_.matrix(vector(type->columns), type->rows);
  if (!isTrueMatrix(type) && (packing != Packing::Rows || sema::vectorCountOf(program_, type) == 1))
    return vector(type->components());
  const u32 count = hasOffsets(packing) ? sema::vectorCountOf(program_, type) : type->rows;
  return declarations_.array(vector(type->components() / count), count,
                             hasOffsets(packing) ? layouts.of(type, packing).stride : 0);
}

Declared Types::ofInlineSpirv(const Type* type, SourceLoc loc) {
  const std::vector<sema::TemplateArgument> arguments = sema::argumentsOfInlineSpirv(type);
  Declaration made{static_cast<spv::Op>(arguments[0].value)};
  for (const sema::TemplateArgument& argument : std::span(arguments).subspan(type->is(ObjectKind::SpirvType) ? 3 : 1)) {
    const bool isLiteral = argument.type->is(ObjectKind::Literal);
    const Type* operand = isLiteral ? sema::argumentsOfInlineSpirv(argument.type)[0].type : argument.type;
    if (!operand->is(ObjectKind::integral_constant)) {
      const bool isAddress =
          made.op == spv::Op::OpTypePointer && made.words == ir::Words{spv::StorageClass::PhysicalStorageBuffer};
      made.words.push_back(operand->isResource() ? descriptorOf(operand, loc)
                                                 : of(operand, isAddress ? storage : Packing::None, loc));
      continue;
    }
    const std::vector<sema::TemplateArgument> constant = sema::argumentsOfInlineSpirv(operand);
    const u32 width = sema::bitWidth(constant[0].type->scalar);
    const u64 bits = static_cast<u64>(constant[1].value) & lowBits(width);
    made.words.push_back(isLiteral ? ir::Word(bits) : declarations_.constant(of(constant[0].type), bits));
    if (isLiteral && width == 64)
      made.words.push_back(bits >> 32);
  }
  Declaration whole{spv::Op::OpCopyObject, {}, {declarations_.intern(std::move(made))}};
  addRequirements(whole, type->element->record->attributes);
  return declarations_.intern(std::move(whole));
}

/// SPIR-V's columns are HLSL's rows.
void Types::decorateMatrices(Declaration& structure, u32 member, const Type* type, Packing packing) {
  using enum spv::Decoration;
  const Type* matrix = type->innermost();
  if (!isTrueMatrix(matrix) || !sema::isFloat(matrix->scalar))
    return;
  structure.note(spv::Op::OpMemberDecorate, {member, MatrixStride, layouts.of(matrix, packing).stride});
  structure.note(spv::Op::OpMemberDecorate, {member, program_.isRowMajor(matrix) ? ColMajor : RowMajor});
}

Declaration Types::structOf(std::string_view name, std::span<const Part> parts, Packing packing,
                            std::span<const u32> offsets) {
  constexpr size_t maxMembers = 16383;
  Declaration structure{spv::Op::OpTypeStruct};
  if (!name.empty())
    structure.name(name);
  for (u32 i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    if (i == maxMembers || (hasOffsets(packing) && u64{offsets[i]} + layouts.of(part.type, packing).size >= 1U << 31))
      diagnostics_.fatal(part.loc, "the struct or buffer is too large for SPIR-V at '{}'", part.name);
    structure.words.push_back(of(part.type, packing, part.loc));
    if (!part.name.empty())
      structure.note(spv::Op::OpMemberName, {i}, part.name);
    if (part.type->innermost()->isNumeric() && sema::isMinPrecision(part.type->innermost()->scalar))
      structure.note(spv::Op::OpMemberDecorate, {i, spv::Decoration::RelaxedPrecision});
    addRequirements(structure, part.attributes);
    addDecorations(structure, part.attributes, i);
    if (!hasOffsets(packing))
      continue;
    structure.note(spv::Op::OpMemberDecorate, {i, spv::Decoration::Offset, offsets[i]});
    decorateMatrices(structure, i, part.type, packing);
  }
  return structure;
}

spv::StorageClass Types::storageClassOf(Block kind) const {
  return kind != Block::Constants && target_.spirv.atLeast(1, 4) ? spv::StorageClass::StorageBuffer
                                                                 : spv::StorageClass::Uniform;
}

Declared Types::finishBlock(Declaration block, Block kind) {
  for (u32 i = 0; kind == Block::ReadOnlyStorage && i < block.words.size(); ++i)
    block.note(spv::Op::OpMemberDecorate, {i, spv::Decoration::NonWritable});
  const bool isOldStorage = kind != Block::Constants && storageClassOf(kind) == spv::StorageClass::Uniform;
  block.decorate({isOldStorage ? spv::Decoration::BufferBlock : spv::Decoration::Block});
  return declarations_.intern(std::move(block));
}

Declared Types::blockOf(std::string_view name, std::span<const Part> parts, Packing packing, Block kind) {
  return finishBlock(structOf(name, parts, packing, layouts.arrange(parts, packing).offsets), kind);
}

Declared Types::runtimeArrayBlock(const Type* buffer, SourceLoc loc) {
  const Type* element = buffer->element;
  Declaration block{spv::Op::OpTypeStruct};
  block.words.push_back(
      element ? declarations_.array(of(element, storage, loc), 0, layouts.ofArray(element, 1, storage).stride)
              : declarations_.array(declarations_.typeOf(ir::Scalar::I32), 0, 4));
  block.name(fmt::format("type.{}{}", sema::nameOf(buffer->object), element ? "." + nameInBlock(element) : ""));
  block.note(spv::Op::OpMemberDecorate, {0, spv::Decoration::Offset, 0});
  if (element)
    decorateMatrices(block, 0, element, storage);
  return finishBlock(std::move(block), blockKindOf(buffer));
}

Declared Types::counterBlock() {
  Declaration block{spv::Op::OpTypeStruct, {}, {declarations_.typeOf(ir::Scalar::I32, 1, true)}};
  block.name("type.ACSBuffer.counter").note(spv::Op::OpMemberName, {0}, "counter");
  block.note(spv::Op::OpMemberDecorate, {0, spv::Decoration::Offset, 0});
  return finishBlock(std::move(block), Block::Storage);
}

Declared Types::descriptorOf(const Type* resource, SourceLoc loc, std::optional<spv::ImageFormat> format) {
  using enum ops::ResourceKind;
  const ops::ResourceKind kind = resourceKindOf(resource);
  switch (kind) {
  case Sampler: return declarations_.intern({spv::Op::OpTypeSampler});
  case AccelerationStructure: return declarations_.intern({spv::Op::OpTypeAccelerationStructureKHR});
  case RawBuffer:
  case StructuredBuffer: return runtimeArrayBlock(resource, loc);
  case CBuffer:
  case TBuffer:
    return blockOf(fmt::format("type.{}.{}", sema::nameOf(resource->object), shortNameOf(resource->element)),
                   partsOf(shapes_, resource->element), kind == CBuffer ? constants : packingOfTextureBuffers(),
                   blockKindOf(resource));
  default: break;
  }
  if (!ops::isTyped(kind) || resource->element->scalar == Scalar::Double)
    diagnostics_.fatal(loc, "Vulkan has nothing like a '{}'", sema::spell(resource));
  if (!format && options_.unknownImageFormats)
    format = spv::ImageFormat::Unknown;
  return imageTypeOf(declarations_, resource, format);
}

spv::StorageClass Types::storageClassOf(const Type* resource) const {
  using enum ops::ResourceKind;
  const ops::ResourceKind kind = resourceKindOf(resource);
  const bool isBlock = kind == RawBuffer || kind == StructuredBuffer || kind == CBuffer || kind == TBuffer;
  return isBlock ? storageClassOf(blockKindOf(resource)) : spv::StorageClass::UniformConstant;
}

Declared Types::pointerTo(const Type* pointee) {
  constexpr spv::StorageClass physical = spv::StorageClass::PhysicalStorageBuffer;
  if (const auto known = pointers_.find(pointee); known != pointers_.end())
    return known->second;
  if (pointee->innermost()->is(TypeKind::Struct) && pointee->hasObjects()) {
    // It may hold this very pointer.
    const Declared pointer = pointers_[pointee] = declarations_.add({spv::Op::OpTypeForwardPointer, {}, {physical}});
    declarations_[pointer].words.push_back(of(pointee, storage));
    return pointer;
  }
  const Declared target = isWrappedAsPointee(pointee)
                              ? declarations_.intern(structOf({}, std::array{Part{pointee}}, storage, std::array{0U}))
                              : of(pointee, storage);
  return pointers_[pointee] = declarations_.pointer(physical, target);
}

} // namespace dxilc::lower::vulkan
