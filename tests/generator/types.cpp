#include "generator/types.h"

#include "base/format.h"

#include <algorithm>
#include <utility>

namespace dxilc::generator {
namespace {

constexpr u32 rowBytes = 16;

struct ScalarFacts {
  const char* name;
  u32 bytes;
};

const ScalarFacts& factsOf(Scalar type) {
  static constexpr ScalarFacts facts[] = {{"bool", 4},  {"int16_t", 2}, {"uint16_t", 2}, {"int", 4},
                                          {"uint", 4},  {"int64_t", 8}, {"uint64_t", 8}, {"half", 2},
                                          {"float", 4}, {"double", 8}};
  return facts[static_cast<u8>(type)];
}

Type repeated(Type::Kind kind, std::string name, const Type* element, u32 count) {
  Type type{kind, std::move(name), {}, element, count};
  for (u32 i = 0; i < count; ++i)
    type.leaves.insert(type.leaves.end(), element->leaves.begin(), element->leaves.end());
  return type;
}

} // namespace

u32 bytesOf(Scalar type) { return factsOf(type).bytes; }

i64 wrap(u64 number, Scalar type) {
  if (type == Scalar::Bool)
    return number != 0;
  const u32 width = 8 * bytesOf(type);
  return isUnsigned(type) ? static_cast<i64>(number & lowBits(width)) : signExtend(number, width);
}

i64 narrow(i64 number, Scalar type, u32 bits) {
  return bits == 0 ? number : isSigned(type) ? signExtend(number, bits) : static_cast<i64>(number & lowBits(bits));
}

bool alwaysConverts(Scalar from, Scalar to) {
  return isFloat(from) ? !isUnsigned(to) : !isInteger(from) || !isFloat(to);
}

bool Type::contains(Kind part) const {
  return kind == part || (kind == Kind::Array && element->contains(part)) ||
         std::ranges::any_of(fields, [&](const Field& field) { return field.type->contains(part); });
}

Type::Field Type::leafAt(u32 leaf) const {
  if (kind == Kind::Array || kind == Kind::Vector || kind == Kind::Matrix)
    return element->leafAt(leaf % element->size());
  for (const Field& field : fields) {
    if (leaf < field.type->size())
      return field.bits != 0 ? field : field.type->leafAt(leaf);
    leaf -= field.type->size();
  }
  return {this};
}

bool Type::hasBitFields() const {
  for (u32 leaf = 0; leaf < size(); ++leaf)
    if (leafAt(leaf).bits != 0)
      return true;
  return false;
}

const Type* Types::vector(Scalar type, u32 count) {
  const char* name = factsOf(type).name;
  if (count > 1)
    return numeric(Type::Kind::Vector, fmt::format("{}{}", name, count), scalar(type), count);
  const auto found = std::ranges::find(types_, name, &Type::name);
  return found != types_.end() ? &*found : add({Type::Kind::Scalar, name, {type}});
}

const Type* Types::matrix(Scalar type, u32 rows, u32 columns) {
  return numeric(Type::Kind::Matrix, fmt::format("{}{}x{}", factsOf(type).name, rows, columns), vector(type, columns),
                 rows);
}

const Type* Types::numeric(Type::Kind kind, std::string name, const Type* element, u32 count) {
  const auto found = std::ranges::find(types_, name, &Type::name);
  return found != types_.end() ? &*found : add(repeated(kind, std::move(name), element, count));
}

const Type* Types::withScalar(const Type* shape, Scalar type) {
  return shape->kind == Type::Kind::Matrix ? matrix(type, shape->count, shape->element->count)
                                           : vector(type, shape->size());
}

const Type* Types::array(std::string name, const Type* element, u32 count) {
  return add(repeated(Type::Kind::Array, std::move(name), element, count));
}

const Type* Types::structure(std::string name, std::vector<Type::Field> fields) {
  Type type{.kind = Type::Kind::Struct, .name = std::move(name), .fields = std::move(fields)};
  for (const Type::Field& field : type.fields)
    type.leaves.insert(type.leaves.end(), field.type->leaves.begin(), field.type->leaves.end());
  return add(std::move(type));
}

u32 Layout::alignmentOf(const Type& type) { return bytesOf(std::ranges::max(type.leaves, {}, bytesOf)); }

void Layout::startRow() {
  if (rules_ == Rules::Constant)
    end = alignUp(end, rowBytes);
}

void Layout::append(const Type& type, bool isRowMajor) {
  const u32 alignment = alignmentOf(type);
  end = alignUp(end, alignment);
  if (type.kind == Type::Kind::Matrix) {
    appendMatrix(type, isRowMajor);
  } else if (type.kind == Type::Kind::Array) {
    for (u32 i = 0; i < type.count; ++i) {
      startRow();
      append(*type.element, isRowMajor);
    }
  } else if (type.kind == Type::Kind::Struct) {
    startRow();
    appendFields(type);
    if (rules_ == Rules::Structured)
      end = alignUp(end, alignment);
  } else {
    if (end % rowBytes + type.size() * alignment > rowBytes)
      startRow();
    for (u32 i = 0; i < type.size(); ++i, end += alignment)
      offsets.push_back(end);
  }
}

void Layout::appendFields(const Type& type) {
  constexpr u32 wordBits = 32;
  u32 used = wordBits;
  for (const Type::Field& field : type.fields) {
    if (field.bits != 0 && used + field.bits <= wordBits) {
      offsets.push_back(offsets.back());
    } else {
      append(*field.type, field.isRowMajor);
      used = field.bits != 0 ? 0 : wordBits;
    }
    if (field.bits != 0)
      shifts[offsets.size() - 1] = std::exchange(used, used + field.bits);
  }
}

void Layout::appendMatrix(const Type& type, bool isRowMajor) {
  const u32 rows = type.count, columns = type.element->count;
  const size_t first = offsets.size();
  offsets.resize(first + type.size());
  for (u32 major = 0; major < (isRowMajor ? rows : columns); ++major) {
    startRow();
    for (u32 minor = 0; minor < (isRowMajor ? columns : rows); ++minor, end += bytesOf(type.scalar()))
      offsets[first + (isRowMajor ? major * columns + minor : minor * columns + major)] = end;
  }
  // Applications rely on DXC's offsets, and it counts four bytes for each 16-bit element of the last vector.
  if (rules_ == Rules::Constant && bytesOf(type.scalar()) == 2)
    end += 2 * (isRowMajor ? columns : rows);
}

} // namespace dxilc::generator
