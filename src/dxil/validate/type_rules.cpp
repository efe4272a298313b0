#include "dxil/validate/checks.h"

#include <algorithm>

namespace dxilc::validate {
namespace {

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [text](std::string_view prefix) { return text.starts_with(prefix); });
}

std::string_view withoutPrefix(std::string_view text, std::string_view prefix) {
  return text.starts_with(prefix) ? text.substr(prefix.size()) : text;
}

bool namesOpResult(std::string_view name) {
  return name.starts_with("dx.types.") &&
         startsWithAny(withoutPrefix(name, "dx.types."), {"ResRet.", "CBufRet.", "Handle", "Dimensions", "SamplePos",
                                                          "i32c", "twoi32", "fouri32", "fouri16", "splitdouble"});
}

/// DXIL knows HLSL's objects only by the names of their structs.
bool namesObject(std::string_view name) {
  if (name.starts_with("dx.types."))
    return true;
  if (name.ends_with("_slice_type"))
    return false;
  name = withoutPrefix(withoutPrefix(name, "class."), "struct.");
  name = withoutPrefix(withoutPrefix(withoutPrefix(name, "RasterizerOrdered"), "RW"), "Feedback");
  static constexpr std::string_view objects[] = {"SamplerState",
                                                 "SamplerComparisonState",
                                                 "RaytracingAccelerationStructure",
                                                 "ByteAddressBuffer",
                                                 "Buffer<",
                                                 "StructuredBuffer<",
                                                 "AppendStructuredBuffer<",
                                                 "ConsumeStructuredBuffer<",
                                                 "ConstantBuffer<",
                                                 "TextureBuffer<",
                                                 "Texture1D<",
                                                 "Texture1DArray<",
                                                 "Texture2D<",
                                                 "Texture2DArray<",
                                                 "Texture2DMS<",
                                                 "Texture2DMSArray<",
                                                 "Texture3D<",
                                                 "TextureCube<",
                                                 "TextureCubeArray<",
                                                 "PointStream<",
                                                 "LineStream<",
                                                 "TriangleStream<"};
  const size_t bracket = name.find('<');
  return std::ranges::count(objects, bracket == std::string_view::npos ? name : name.substr(0, bracket + 1)) != 0;
}

bool isLegalWidth(u32 bits) { return bits == 1 || bits == 8 || bits == 16 || bits == 32 || bits == 64; }

/// The handles that may be kept in memory.
bool isStorableHandle(const dxil::Type& type) {
  return type.name == "dx.types.Handle" || type.name == "dx.types.HitObject" || isMatrix(type);
}

/// Judges a type as a part of an aggregate, without looking inside it.
bool isLegalInMemory(const Context& context, const dxil::Type& type) {
  switch (type.kind) {
  case TypeKind::Integer: return isLegalWidth(type.bits);
  case TypeKind::Pointer: return false;
  case TypeKind::Array: return true;
  case TypeKind::Struct: return !type.name.starts_with("dx.") || isStorableHandle(type);
  case TypeKind::Vector: return context.shader.isLibrary() || (type.count > 1 && context.atLeast(9));
  default: return type.isFloatingPoint() || context.shader.isLibrary();
  }
}

const TypeFacts& studyType(Context& context, TypeId id) {
  TypeFacts& stored = context.types[indexOf(id)];
  if (stored.studied)
    return stored;
  const dxil::Type& type = context.module[id];
  TypeFacts facts{.illegalPart = isLegalInMemory(context, type) ? TypeId::None : id, .studied = true};
  facts.sized = type.kind >= TypeKind::Half && type.kind != TypeKind::Function && !type.opaque;
  facts.holdsBool = id == TypeId::I1;
  if (type.kind == TypeKind::Struct) {
    facts.isOpResult = namesOpResult(type.name);
    facts.holdsObject = namesObject(type.name);
  }
  facts.unusual = type.isInteger() ? type.bits == 8 || !isLegalWidth(type.bits)
                  : facts.isOpResult
                      ? !type.name.starts_with("dx.types.ResRet.") && !type.name.starts_with("dx.types.CBufRet.")
                      : !type.isFloatingPoint() && id != TypeId::Void;
  const std::span<const TypeId> members = type.kind == TypeKind::Struct ? type.members : std::span<const TypeId>();
  for (const TypeId member : type.isSequence() ? std::span(&type.element, 1) : members) {
    const TypeFacts& inner = studyType(context, member);
    facts.sized &= inner.sized;
    facts.holdsObject |= inner.holdsObject;
    facts.holdsBool |= inner.holdsBool;
    const bool exempt = isStorableHandle(type) || (type.kind == TypeKind::Array && context.shader.isLibrary() &&
                                                   context.module[member].kind == TypeKind::Pointer);
    if (facts.illegalPart == TypeId::None && !exempt)
      facts.illegalPart = inner.illegalPart;
  }
  return stored = facts;
}

void reportIllegalType(Context& context, TypeId id, const Place& place) {
  const std::string name = context.spell(id);
  switch (context.module[id].kind) {
  case TypeKind::Integer: return context.fail(Rule::TypesIntWidth, place, "DXIL has no integers of type {}", name);
  case TypeKind::Pointer: return context.fail(Rule::TypesNoPtrToPtr, place, "memory cannot hold the pointer {}", name);
  case TypeKind::Vector:
    return context.fail(Rule::TypesNoVector, place, "the vector type {} is not allowed in this shader model", name);
  case TypeKind::Struct:
    if (context.factsOf(id).isOpResult)
      return context.fail(Rule::InstrDxilStructUser, place, "{} can only be taken apart by extractvalue", name);
    return context.fail(Rule::DeclDxilNsReserved, place, "the type {} has a name that DXIL reserves", name);
  default: return context.fail(Rule::TypesDefined, place, "DXIL has no values of type {}", name);
  }
}

} // namespace

void studyTypes(Context& context) {
  for (u32 index = 0; index < context.types.size(); ++index)
    studyType(context, TypeId{index});
}

bool checkMemoryType(Context& context, TypeId type, const Place& place) {
  const dxil::Module& module = context.module;
  type = context.pointeeOrSelf(type);
  if (module[type].kind == TypeKind::Array && module[module[type].element].kind == TypeKind::Array) {
    context.fail(Rule::TypesNoMultiDim, place, "the array {} has more than one dimension", context.spell(type));
    return false;
  }
  const TypeId illegal = context.factsOf(type).illegalPart;
  if (illegal != TypeId::None)
    reportIllegalType(context, illegal, place);
  return illegal == TypeId::None;
}

} // namespace dxilc::validate
