#include "import/dxil/shapes.h"

#include "dxil/module/printer.h"
#include "import/dxil/refusal.h"

#include <algorithm>

namespace dxilc::dxil_import {
namespace {

constexpr u64 mostParts = 1U << 22;
constexpr u32 deepestType = 256;

} // namespace

Shapes::Shapes(const dxil::Module& source, ir::Interface& interface)
    : source_(source), isResource_(source.typeCount()), known_(source.typeCount()) {
  for (u32 index = 0; index < source.typeCount(); ++index) {
    const std::string_view name = source[TypeId{index}].name;
    isResource_[index] = name == "dx.types.Handle";
    if (const std::optional<ops::MatrixType> matrix = ops::matrixTypeNamed(name))
      if ((matrices_[TypeId{index}] = interface.internMatrix(*matrix)) == Scalar::Void)
        fail("there are more than {} types of matrix", ir::Type::maxLanes);
  }
  for (const dxil::Function& function : source.functions)
    if (function.name.starts_with("dx.op.createHandleForLib") && source[function.valueType].members.size() == 2)
      markResource(source[function.valueType].members[1]);
}

void Shapes::markResource(TypeId type) {
  if (const TypeId one = source_.withoutArrays(type); source_[one].kind == TypeKind::Struct)
    isResource_[indexOf(one)] = true;
}

Scalar Shapes::scalarOf(TypeId type) const {
  switch (source_.scalarType(type)) {
  case TypeId::I1: return Scalar::Bool;
  case TypeId::I8: return Scalar::I8;
  case TypeId::I16: return Scalar::I16;
  case TypeId::I32: return Scalar::I32;
  case TypeId::I64: return Scalar::I64;
  case TypeId::Half: return Scalar::F16;
  case TypeId::Float: return Scalar::F32;
  case TypeId::Double: return Scalar::F64;
  default: fail("{} is not one of DXIL's types of number", dxil::printType(source_, type));
  }
}

ir::Type Shapes::typeOf(TypeId type) const {
  if (const auto matrix = matrices_.empty() ? matrices_.end() : matrices_.find(type); matrix != matrices_.end())
    return matrix->second;
  if (source_[type].count > ir::Type::maxLanes)
    fail("a vector has more than {} lanes", ir::Type::maxLanes);
  return {scalarOf(type), static_cast<u32>(source_[type].count)};
}

const Shape& Shapes::measure(TypeId id, u32 depth) {
  std::optional<Shape>& known = known_[indexOf(id)];
  const dxil::Type& type = source_[id];
  if (known)
    return *known;
  if (id == TypeId::Void)
    return known.emplace();
  if (isLeaf(id))
    return known.emplace(Shape{isResource(id) || type.kind == TypeKind::Pointer ? 2U : 1U, 1, 1});
  if (depth == deepestType)
    fail("a type is nested more than {} deep", deepestType);

  u64 parts = 0, columns = 0, stride = 1;
  if (type.isSequence()) {
    const Shape& element = measure(type.element, depth + 1);
    const u64 count = std::min(type.count, mostParts + 1);
    parts = element.parts * count;
    columns = element.columns;
    stride = element.stride * count;
  }
  for (const TypeId member : type.members) {
    const Shape& field = measure(member, depth + 1);
    parts += field.parts;
    columns += field.columns;
    if (field.columns != 0)
      stride = columns == 1 ? field.stride : 1;
  }
  if (std::max({parts, columns, stride}) > mostParts)
    fail("the type {} has more than {} scalars", dxil::printType(source_, id), mostParts);
  return known.emplace(Shape{static_cast<u32>(parts), static_cast<u32>(columns), static_cast<u32>(stride)});
}

Shape Shapes::before(TypeId aggregate, u64 member) {
  const dxil::Type& type = source_[aggregate];
  if (type.isSequence())
    return {static_cast<u32>(of(type.element).parts * member)};
  Shape sum;
  for (const TypeId field : type.members.first(member)) {
    sum.parts += of(field).parts;
    sum.columns += of(field).columns;
  }
  return sum;
}

bool Shapes::areCongruent(TypeId first, TypeId second) {
  if (of(first).columns != of(second).columns)
    return false;
  const TypeId one = source_.withoutArrays(first), other = source_.withoutArrays(second);
  return one == other || of(first).columns <= 1 ||
         std::ranges::equal(source_[one].members, source_[other].members,
                            [&](TypeId a, TypeId b) { return of(a).stride == of(b).stride && areCongruent(a, b); });
}

} // namespace dxilc::dxil_import
