#include "generator/dialect.h"

#include <algorithm>

namespace dxilc::generator {
namespace {

i64 rootCellOf(const Node& place) {
  return place.kind == Node::Kind::Variable ? place.number : rootCellOf(place.children[0]);
}

bool hasRowMajorField(const Type& type) {
  return type.kind == Type::Kind::Array ? hasRowMajorField(*type.element)
                                        : std::ranges::any_of(type.fields, [](const Type::Field& field) {
                                            return field.isRowMajor || hasRowMajorField(*field.type);
                                          });
}

bool hasOnlyNumbersOf(u32 bytes, const Type& type) {
  return std::ranges::all_of(type.leaves, [&](Scalar leaf) { return bytesOf(leaf) == bytes; });
}

} // namespace

bool hasOperation(Dialect dialect, u32 flags, const Type& result) {
  const u32 missing = (dialect == Dialect::Dxc ? Operation::NotInDxc : Operation::NotInClang) |
                      (result.size() > 1 ? u32{Operation::ScalarOnlyInOthers} : 0);
  return isOurs(dialect) || (flags & missing) == 0;
}

bool fitsBuffer(Dialect dialect, const Type& type) {
  if (dialect != Dialect::Clang)
    return isOurs(dialect) || !type.contains(Type::Kind::Matrix) || hasOnlyNumbersOf(4, type);
  const bool isPadded = type.kind == Type::Kind::Vector ? type.count == 3 : type.contains(Type::Kind::Vector);
  return !isPadded && !type.contains(Type::Kind::Matrix) && hasOnlyNumbersOf(bytesOf(type.scalar()), type) &&
         std::ranges::count(type.leaves, Scalar::Bool) == 0;
}

bool fitsConstantBuffer(Dialect dialect, const Type& type) {
  if (!fitsBuffer(dialect, type))
    return false;
  // Applications rely on DXC's offsets, which for an enum that is not 32 bits wide follow no published rule.
  for (u32 leaf = 0; leaf < type.size(); ++leaf)
    if (type.leafAt(leaf).type->kind == Type::Kind::Enum && bytesOf(type.leaves[leaf]) != 4)
      return false;
  // Only Direct3D gives 32 bits to each number in the last vector of a 16-bit matrix, or lets a number share
  // the last row of a row-major one.
  if (dialect == Dialect::Vulkan)
    return !type.contains(Type::Kind::Matrix) ||
           (!hasRowMajorField(type) &&
            std::ranges::none_of(type.leaves, [](Scalar leaf) { return bytesOf(leaf) == 2; }));
  if (dialect != Dialect::Clang)
    return isOurs(dialect) || !type.contains(Type::Kind::Vector) || Layout::alignmentOf(type) < 8;
  const bool fillsRow = type.isNumeric() && type.size() * bytesOf(type.scalar()) == 16;
  return fillsRow || (type.kind == Type::Kind::Array ? *type.element : type).kind == Type::Kind::Scalar;
}

bool takesSubscript(Dialect dialect, const Node& numeric) {
  const bool isSwizzle = numeric.kind == Node::Kind::Pick && numeric.children[0].type->isNumeric();
  return isOurs(dialect) || (!isSwizzle && (dialect == Dialect::Dxc || numeric.type->scalar() != Scalar::Bool));
}

bool writesWhole(Dialect dialect, const Node& place, const Program& program) {
  const bool isStatic = !program.isShared(place) && program.cells[rootCellOf(place)].initial;
  return isOurs(dialect) || place.type->isNumeric() || !isStatic;
}

/// Clang may lose what it copies in: from a vector of bools, and from an array if arguments alias.
bool passesArguments(Dialect dialect, const Node& call, const Program& program) {
  if (dialect != Dialect::Clang)
    return true;
  std::vector<i64> roots;
  bool hasArray = false;
  for (size_t i = 0; i < call.children.size(); ++i) {
    const Type& type = *call.children[i].type;
    if (program.functions[call.number].parameters[i].direction == Function::Direction::In)
      continue;
    if (type.kind == Type::Kind::Vector && type.scalar() == Scalar::Bool)
      return false;
    hasArray |= type.kind == Type::Kind::Array;
    roots.push_back(rootCellOf(call.children[i]));
  }
  std::ranges::sort(roots);
  return !hasArray || std::ranges::adjacent_find(roots) == roots.end();
}

} // namespace dxilc::generator
