#include "hlsl/sema/types.h"

#include "base/format.h"
#include "base/small_vector.h"

#include <algorithm>
#include <bit>

namespace dxilc::sema {
namespace {

struct ObjectRow {
  std::string_view name;
  ObjectClass objectClass;
};

constexpr ObjectRow objectRows[] = {
#define OBJECT(name, objectClass, arguments) {#name, ObjectClass::objectClass},
#include "hlsl/sema/objects.def"
#undef OBJECT
};

u64 packedFields(const Type& t) {
  auto byte = [](auto field, int position) { return u64{static_cast<u8>(field)} << (position * 8); };
  return byte(t.kind, 0) | byte(t.scalar, 1) | byte(t.object, 2) | byte(t.rows, 3) | u64{t.columns} << 32 |
         byte(t.orientation, 6) | byte(t.norm, 6) << 4 | byte(t.coherence, 7) | byte(t.promotion, 7) << 4 |
         byte(t.isUnsized, 3) << 7;
}

bool sameFields(const Type& a, const Type& b) {
  return packedFields(a) == packedFields(b) && a.count == b.count && a.queryFlags == b.queryFlags &&
         a.element == b.element && a.record == b.record && a.enumeration == b.enumeration;
}

size_t hashOf(const Type& t) {
  constexpr u64 multiplier = 0x9E3779B97F4A7C15;
  const u64 pointers = std::bit_cast<std::uintptr_t>(t.element) ^ std::bit_cast<std::uintptr_t>(t.record) ^
                       std::bit_cast<std::uintptr_t>(t.enumeration);
  u64 hash = packedFields(t) * multiplier;
  hash = (std::rotl(hash, 32) ^ pointers) * multiplier;
  hash = (std::rotl(hash, 32) ^ t.count) * multiplier;
  return hash >> 32;
}

std::string spellNumeric(const Type* type) {
  std::string text;
  if (type->orientation != Orientation::Default)
    text += type->orientation == Orientation::RowMajor ? "row_major " : "column_major ";
  if (type->norm != Norm::None)
    text += type->norm == Norm::Signed ? "snorm " : "unorm ";
  const std::string_view scalar = nameOf(type->scalar);
  const bool hasShortName = type->columns <= 4 && !isLiteral(type->scalar);
  if (type->is(TypeKind::Scalar))
    text += scalar;
  else if (type->is(TypeKind::Vector) && hasShortName)
    appendFormat(text, "{}{}", scalar, type->columns);
  else if (type->is(TypeKind::Vector))
    appendFormat(text, "vector<{}, {}>", scalar, type->columns);
  else if (hasShortName)
    appendFormat(text, "{}{}x{}", scalar, type->rows, type->columns);
  else
    appendFormat(text, "matrix<{}, {}, {}>", scalar, type->rows, type->columns);
  return text;
}

std::string spellArray(const Type* type) {
  std::string text = spell(type->innermost());
  for (; type->is(TypeKind::Array); type = type->element)
    text += type->isUnsized ? "[]" : "[" + std::to_string(type->count) + "]";
  return text;
}

std::string spellLinearAlgebraMatrix(const ops::MatrixType& matrix) {
  std::string text = "__builtin_LinAlgMatrix";
  if (matrix.component != ops::ComponentType::Invalid)
    appendFormat(text, " [[__LinAlgMatrix_Attributes({}, {}, {}, {}, {})]]", static_cast<u32>(matrix.component),
                 matrix.rows, matrix.columns, static_cast<u32>(matrix.use), static_cast<u32>(matrix.scope));
  return text;
}

std::string spellObject(const Type* type) {
  if (type->is(ObjectKind::LinAlgMatrix))
    return spellLinearAlgebraMatrix(matrixTypeOf(type));
  if (isInlineSpirv(type->object))
    return spell(type->element);
  std::string text;
  if (type->coherence != Coherence::None)
    text += type->coherence == Coherence::Global ? "globallycoherent " : "reordercoherent ";
  text += nameOf(type->object);
  if (type->element && type->count != 0)
    appendFormat(text, "<{}, {}>", spell(type->element), type->count);
  else if (type->element)
    appendFormat(text, "<{}>", spell(type->element));
  else if (type->count != 0 || type->is(ObjectKind::RayQuery))
    appendFormat(text, "<{}>", type->count);
  return text;
}

} // namespace

ObjectClass classOf(ObjectKind kind) { return objectRows[static_cast<u32>(kind)].objectClass; }
std::string_view nameOf(ObjectKind kind) { return objectRows[static_cast<u32>(kind)].name; }

std::string_view nameOf(Scalar scalar) {
  static constexpr std::array<std::string_view, scalarCount> names{
      "bool",          "literal int", "min16int", "min16uint", "int16_t",        "uint16_t",
      "int",           "uint",        "int64_t",  "uint64_t",  "int8_t4_packed", "uint8_t4_packed",
      "literal float", "min16float",  "half",     "half",      "float",          "double"};
  return names[static_cast<u32>(scalar)];
}

u64 Type::leafCount() const {
  switch (kind) {
  case TypeKind::Array: return count * element->leafCount();
  case TypeKind::Struct: return record->leafCount;
  case TypeKind::Void: return 0;
  default: return components();
  }
}

bool Type::hasObjects() const {
  const Type* inner = innermost();
  return inner->is(TypeKind::Object) || (inner->is(TypeKind::Struct) && inner->record->hasObjects);
}

bool containsType(const Type* type, bool (*test)(const Type*)) {
  SmallVector<const Type*, 16> structs;
  auto visit = [&](const Type* part) {
    const Type* inner = part->innermost();
    if (inner->is(TypeKind::Struct) && std::find(structs.begin(), structs.end(), inner) == structs.end())
      structs.push_back(inner);
    return test(part) || test(inner);
  };
  bool found = visit(type);
  for (size_t i = 0; i < structs.size() && !found; ++i) {
    const Record& record = *structs[i]->record;
    found = record.base && visit(record.base);
    for (const Field& field : record.fields)
      found |= visit(field.type);
  }
  return found;
}

bool holdsHandles(const Type* type) {
  return type->hasObjects() && containsType(type, [](const Type* part) {
           return part->is(TypeKind::Object) && !part->is(ObjectClass::Spirv);
         });
}

std::string spell(const Type* type) {
  switch (type->kind) {
  case TypeKind::Enum: return std::string(type->enumeration->name.empty() ? "(unnamed enum)" : type->enumeration->name);
  case TypeKind::Struct: return std::string(type->record->name.empty() ? "(unnamed struct)" : type->record->name);
  case TypeKind::Array: return spellArray(type);
  case TypeKind::Object: return spellObject(type);
  case TypeKind::String: return "string";
  case TypeKind::Void: return "void";
  case TypeKind::Error: return "<error>";
  default: return spellNumeric(type);
  }
}

ops::MatrixType matrixTypeOf(const Type* type) {
  const auto [component, use, scope, unused] = std::bit_cast<std::array<u8, 4>>(type->queryFlags);
  const auto [rows, columns] = std::bit_cast<std::array<u16, 2>>(type->count);
  return {ops::ComponentType{component}, rows, columns, ops::MatrixUse{use}, ops::MatrixScope{scope}};
}

const Type* TypeTable::linearAlgebraMatrix(const ops::MatrixType& matrix) {
  const std::array extents{static_cast<u16>(matrix.rows), static_cast<u16>(matrix.columns)};
  const std::array<u8, 4> kinds{static_cast<u8>(matrix.component), static_cast<u8>(matrix.use),
                                static_cast<u8>(matrix.scope)};
  return intern({.kind = TypeKind::Object,
                 .object = ObjectKind::LinAlgMatrix,
                 .count = std::bit_cast<u32>(extents),
                 .queryFlags = std::bit_cast<u32>(kinds)});
}

const Type* TypeTable::makeNumeric(TypeKind kind, Scalar s, u32 rows, u32 columns) {
  return intern({.kind = kind, .scalar = s, .rows = static_cast<u16>(rows), .columns = static_cast<u16>(columns)});
}

/// Null if the type is plain itself.
const Type* TypeTable::plainOf(const Type& type) {
  Type plain = type;
  plain.orientation = Orientation::Default;
  plain.norm = Norm::None;
  plain.promotion = 0;
  plain.coherence = Coherence::None;
  if (type.element)
    plain.element = type.element->plain;
  return sameFields(plain, type) ? nullptr : intern(plain);
}

void TypeTable::grow() {
  std::vector<const Type*> old(std::max<size_t>(128, slots_.size() * 2));
  old.swap(slots_);
  for (const Type* type : old) {
    if (!type)
      continue;
    size_t slot = hashOf(*type);
    while (slots_[slot & (slots_.size() - 1)])
      ++slot;
    slots_[slot & (slots_.size() - 1)] = type;
  }
}

const Type* TypeTable::intern(const Type& type) {
  const Type* plain = plainOf(type);
  if (size_t{size_} * 2 >= slots_.size())
    grow();
  for (size_t slot = hashOf(type);; ++slot) {
    const Type*& known = slots_[slot & (slots_.size() - 1)];
    if (known && sameFields(*known, type))
      return known;
    if (known)
      continue;
    Type* made = arena_.make<Type>(type);
    made->plain = plain ? plain : made;
    ++size_;
    return known = made;
  }
}

const Type* TypeTable::builtinStruct(BuiltinStruct which) {
  const Type*& known = builtinStructs_[static_cast<u32>(which)];
  if (known)
    return known;
  Record* record = arena_.make<Record>();
  auto define = [&](std::string_view name, std::initializer_list<Field> fields) {
    record->name = name;
    record->fields = arena_.copy(fields);
  };
  const Type* float1 = scalar(Scalar::Float);
  const Type* float3 = vector(Scalar::Float, 3);
  if (which == BuiltinStruct::RayDesc)
    define("RayDesc", {{"Origin", float3}, {"TMin", float1}, {"Direction", float3}, {"TMax", float1}});
  else if (which == BuiltinStruct::TriangleIntersectionAttributes)
    define("BuiltInTriangleIntersectionAttributes", {{"barycentrics", vector(Scalar::Float, 2)}});
  else
    define("BuiltInTrianglePositions", {{"p0", float3}, {"p1", float3}, {"p2", float3}});
  for (const Field& field : record->fields)
    record->leafCount += field.type->leafCount();
  record->builtin = which;
  record->isComplete = true;
  return known = intern({.kind = TypeKind::Struct, .record = record});
}

} // namespace dxilc::sema
