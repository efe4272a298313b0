// The types, constants and namespaces that exist before the source declares anything.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/syntax/parser.h"

namespace dxilc::sema {
namespace {

struct ScalarName {
  std::string_view name;
  Scalar scalar;
  Scalar native16Bit;
  TypeCaveat caveat = TypeCaveat::None;
};

// A name comes before those that are prefixes of it.
constexpr ScalarName scalarNames[] = {
    {"float16_t", Scalar::Half, Scalar::Half, TypeCaveat::Needs16Bit},
    {"float32_t", Scalar::Float, Scalar::Float, TypeCaveat::Needs2018},
    {"float64_t", Scalar::Double, Scalar::Double, TypeCaveat::Needs2018},
    {"float", Scalar::Float, Scalar::Float},
    {"int16_t", Scalar::Int16, Scalar::Int16, TypeCaveat::Needs16Bit},
    {"int32_t", Scalar::Int, Scalar::Int, TypeCaveat::Needs2018},
    {"int64_t", Scalar::Int64, Scalar::Int64},
    {"int8_t4_packed", Scalar::PackedInt8, Scalar::PackedInt8},
    {"int", Scalar::Int, Scalar::Int},
    {"uint16_t", Scalar::UInt16, Scalar::UInt16, TypeCaveat::Needs16Bit},
    {"uint32_t", Scalar::UInt, Scalar::UInt, TypeCaveat::Needs2018},
    {"uint64_t", Scalar::UInt64, Scalar::UInt64},
    {"uint8_t4_packed", Scalar::PackedUInt8, Scalar::PackedUInt8},
    {"uint", Scalar::UInt, Scalar::UInt},
    {"bool", Scalar::Bool, Scalar::Bool},
    {"half", Scalar::Half32, Scalar::Half},
    {"double", Scalar::Double, Scalar::Double},
    {"dword", Scalar::UInt, Scalar::UInt},
    {"min16float", Scalar::Min16Float, Scalar::Half},
    {"min16int", Scalar::Min16Int, Scalar::Int16},
    {"min16uint", Scalar::Min16UInt, Scalar::UInt16},
    {"min10float", Scalar::Min16Float, Scalar::Half, TypeCaveat::Promoted},
    {"min12int", Scalar::Min16Int, Scalar::Int16, TypeCaveat::Promoted},
};

struct NumericName {
  const ScalarName* scalar = nullptr;
  u32 rows = 0;    ///< 0 but for a matrix.
  u32 columns = 0; ///< 0 for a scalar.
};

/// A bit for the first two letters of a name.
constexpr u64 bitOfStart(std::string_view name) { return u64{1} << ((name[0] * 5 + name[1]) & 63); }

constexpr u64 scalarStarts = [] {
  u64 bits = 0;
  for (const ScalarName& row : scalarNames)
    bits |= bitOfStart(row.name);
  return bits;
}();

NumericName parseNumericName(std::string_view name) {
  if (name.size() < 3 || (bitOfStart(name) & scalarStarts) == 0)
    return {};
  auto size = [](char digit) { return digit >= '1' && digit <= '4' ? static_cast<u32>(digit - '0') : 0; };
  for (const ScalarName& row : scalarNames) {
    if (name.front() != row.name.front() || !name.starts_with(row.name))
      continue;
    const std::string_view shape = name.substr(row.name.size());
    if (shape.empty())
      return {&row};
    if (shape.size() == 1 && size(shape[0]) != 0)
      return {&row, 0, size(shape[0])};
    if (shape.size() == 3 && shape[1] == 'x' && size(shape[0]) != 0 && size(shape[2]) != 0)
      return {&row, size(shape[0]), size(shape[2])};
  }
  return {};
}

enum class Meaning : u8 { Object, Template, Struct, Void, String, Auto, Flags, Constant, Namespace, Heap };

struct NamedBuiltin {
  std::string_view name;
  Meaning meaning;
  u32 value = 0;

  constexpr NamedBuiltin(std::string_view name, Meaning meaning) : name(name), meaning(meaning) {}
  constexpr NamedBuiltin(std::string_view name, u32 value) : name(name), meaning(Meaning::Constant), value(value) {}
  constexpr NamedBuiltin(std::string_view name, ObjectKind kind, Meaning meaning = Meaning::Object)
      : name(name), meaning(meaning), value(static_cast<u32>(kind)) {}
  constexpr NamedBuiltin(std::string_view name, BuiltinTemplate which)
      : name(name), meaning(Meaning::Template), value(static_cast<u32>(which)) {}
  constexpr NamedBuiltin(std::string_view name, BuiltinStruct which)
      : name(name), meaning(Meaning::Struct), value(static_cast<u32>(which)) {}
};

constexpr std::string_view sourceName(ObjectKind kind, std::string_view name, std::string_view nameInVk) {
  if (isCombinedTexture(kind) || (kind >= ObjectKind::BufferPointer && kind <= ObjectKind::Literal))
    return nameInVk;
  if (kind == ObjectKind::LinAlgMatrix)
    return "__builtin_LinAlgMatrix";
  const bool isUnnamed =
      kind == ObjectKind::EffectObject || (kind >= ObjectKind::ResourceHeap && kind <= ObjectKind::HeapSampler);
  return isUnnamed ? "" : kind == ObjectKind::HitObject ? "dx::HitObject" : name;
}

constexpr NamedBuiltin namedBuiltins[] = {
#define OBJECT(name, objectClass, arguments) {sourceName(ObjectKind::name, #name, "vk::" #name), ObjectKind::name},
#include "hlsl/sema/objects.def"
#undef OBJECT
#include "hlsl/sema/checker/builtin_names.def"
};

/// Every name of the source is looked for here. Few share a length and both ends with a built-in.
class NameIndex {
public:
  constexpr NameIndex() {
    for (size_t row = 0; row < std::size(namedBuiltins); ++row)
      if (!namedBuiltins[row].name.empty())
        rows_[slotOf(namedBuiltins[row].name)] = static_cast<u8>(row + 1);
  }

  const NamedBuiltin* find(std::string_view name) const {
    const u8 row = rows_[slotOf(name)];
    return row != 0 ? &namedBuiltins[row - 1] : nullptr;
  }

private:
  static_assert(std::size(namedBuiltins) < 256);

  constexpr size_t slotOf(std::string_view name) const {
    const size_t hash = (name.size() * 131 + static_cast<u8>(name.front())) * 131 + static_cast<u8>(name.back());
    size_t slot = hash % rows_.size();
    while (rows_[slot] != 0 && namedBuiltins[rows_[slot] - 1].name != name)
      slot = (slot + 1) % rows_.size();
    return slot;
  }

  std::array<u8, 2048> rows_{};
};

constexpr NameIndex builtinIndex;

bool mayBeBuiltin(std::string_view name, const Target& target) {
  return !name.empty() && (target.isVulkan() || (name != "vk" && !name.starts_with("SubpassInput")));
}

bool takesArguments(ObjectKind kind) { return argumentsOf(kind) != ObjectArguments::None; }

Entity numericEntity(Context& cx, const NumericName& name) {
  const bool native = cx.options.target.native16Bit;
  const Scalar scalar = native ? name.scalar->native16Bit : name.scalar->scalar;
  Entity entity = Entity::ofType(name.rows != 0      ? cx.types.matrix(scalar, name.rows, name.columns)
                                 : name.columns != 0 ? cx.types.vector(scalar, name.columns)
                                                     : cx.types.scalar(scalar));
  const TypeCaveat caveat = name.scalar->caveat;
  if (native && isMinPrecision(name.scalar->scalar))
    entity.caveat = TypeCaveat::Promoted;
  else if (!(caveat == TypeCaveat::Needs16Bit && native) &&
           !(caveat == TypeCaveat::Needs2018 && cx.since(Language::Hlsl2018)))
    entity.caveat = caveat;
  if (entity.caveat == TypeCaveat::Promoted) {
    Type promoted = *entity.type;
    promoted.promotion = caveat == TypeCaveat::Promoted ? 2 : 1;
    entity.type = cx.types.intern(promoted);
  }
  return entity;
}

Entity objectEntity(Context& cx, ObjectKind kind) {
  if (!takesArguments(kind))
    return Entity::ofType(cx.types.object(kind));
  Entity entity = Entity::of(EntityKind::ObjectTemplate);
  entity.object = kind;
  return entity;
}

Entity namedEntity(Context& cx, const NamedBuiltin& row) {
  Entity entity;
  switch (row.meaning) {
  case Meaning::Object: return objectEntity(cx, static_cast<ObjectKind>(row.value));
  case Meaning::Struct: return Entity::ofType(cx.types.builtinStruct(static_cast<BuiltinStruct>(row.value)));
  case Meaning::Void: return Entity::ofType(cx.types.voidType());
  case Meaning::String: return Entity::ofType(cx.types.string());
  case Meaning::Flags: return Entity::ofType(cx.types.scalar(Scalar::UInt));
  case Meaning::Constant:
    cx.program.builtinConstants.push_back({row.name, row.value});
    return Entity::ofConstant(makeScalar(cx, {}, Scalar::UInt, {row.value}));
  case Meaning::Auto:
    entity = Entity::ofType(cx.types.error());
    entity.caveat = TypeCaveat::Auto;
    break;
  case Meaning::Template:
    entity = Entity::of(EntityKind::BuiltinTemplate);
    entity.builtinTemplate = static_cast<BuiltinTemplate>(row.value);
    break;
  case Meaning::Namespace:
    entity = Entity::ofNamespace(cx.makeScope(ScopeKind::Namespace, cx.globalScope, row.name));
    entity.scope->isBuiltin = true;
    break;
  case Meaning::Heap:
    entity = Entity::ofVariable(cx.makeVariable(row.name, cx.types.object(static_cast<ObjectKind>(row.value))));
    entity.variable->storage = Storage::Builtin;
    break;
  }
  return entity;
}

} // namespace

syntax::BuiltinName classifyBuiltinName(std::string_view name, const Target& target) {
  using syntax::BuiltinName;
  if (!mayBeBuiltin(name, target))
    return BuiltinName::Other;
  if (parseNumericName(name).scalar)
    return BuiltinName::Type;
  const NamedBuiltin* row = builtinIndex.find(name);
  if (!row || row->meaning == Meaning::Constant || row->meaning == Meaning::Heap)
    return BuiltinName::Other;
  if (row->meaning == Meaning::Namespace)
    return BuiltinName::Namespace;
  const bool isTemplate = row->meaning == Meaning::Template ||
                          (row->meaning == Meaning::Object && takesArguments(static_cast<ObjectKind>(row->value)));
  return isTemplate ? BuiltinName::TypeTemplate : BuiltinName::Type;
}

std::vector<std::string> allBuiltinNames() {
  std::vector<std::string> names;
  for (const std::string_view name : builtinNames(std::nullopt))
    names.emplace_back(name);
  for (const NamedBuiltin& row : namedBuiltins)
    if (!row.name.empty())
      names.emplace_back(row.name);
  for (const std::string_view shape :
       {"", "2", "3", "4", "4x4", "3x3", "2x2", "3x4", "4x3", "2x3", "3x2", "2x4", "4x2"})
    for (const ScalarName& row : scalarNames)
      names.push_back(std::string(row.name).append(shape));
  return names;
}

Entity makeBuiltinEntity(Context& cx, std::string_view name) {
  if (!mayBeBuiltin(name, cx.options.target))
    return {};
  if (const NumericName numeric = parseNumericName(name); numeric.scalar)
    return numericEntity(cx, numeric);
  if (const NamedBuiltin* row = builtinIndex.find(name))
    return namedEntity(cx, *row);
  const BuiltinSet functions = findBuiltinFunction(name);
  if (functions == BuiltinSet::None)
    return {};
  Entity entity = Entity::of(EntityKind::BuiltinFunctions);
  entity.builtins = functions;
  return entity;
}

} // namespace dxilc::sema
