#include "dxil/module/struct_annotations.h"
#include "dxil/validate/checks.h"

#include <algorithm>

// The offsets that type annotations give to the fields of constant buffers.

namespace dxilc::validate {
namespace {

constexpr u32 registerSize = 16;

class LayoutChecker {
public:
  explicit LayoutChecker(Context& context)
      : context_(context), annotations_(context.module, context.shader), checked_(context.types.size()) {}

  void checkStruct(TypeId type, const Place& place);

private:
  struct Extent {
    u64 begin;
    u64 end;
    std::string_view name;
  };

  u64 elementSize(const dxil::FieldAnnotation& field, TypeId element) const;
  u64 fieldSize(const dxil::FieldAnnotation& field, TypeId type) const;

  Context& context_;
  dxil::StructAnnotations annotations_;
  /// Indexed by type.
  std::vector<bool> checked_;
};

u64 LayoutChecker::elementSize(const dxil::FieldAnnotation& field, TypeId element) const {
  const dxil::Type& type = context_.module[element];
  if (const dxil::StructAnnotation* annotation = annotations_.find(element))
    return annotation->cbufferSize;
  const u32 bits = context_.module[context_.module.scalarType(element)].bits;
  const u64 componentSize = bits == 64 ? 8 : bits == 16 && context_.native16Bit() ? 2 : 4;
  if (type.kind != TypeKind::Struct)
    return componentSize * std::max<u64>(type.count, 1);
  // The least that a matrix can take, whatever its components.
  const bool columnMajor = field.matrix.orientation == dxil::MatrixOrientation::ColumnMajor;
  const u64 registers = columnMajor ? field.matrix.columns : field.matrix.rows;
  return registers == 0
             ? 0
             : (registers - 1) * registerSize + 2 * u64{columnMajor ? field.matrix.rows : field.matrix.columns};
}

u64 LayoutChecker::fieldSize(const dxil::FieldAnnotation& field, TypeId type) const {
  u64 count = 1;
  for (; context_.module[type].kind == TypeKind::Array; type = context_.module[type].element)
    count *= context_.module[type].count;
  const u64 size = elementSize(field, type);
  return count == 0 ? 0 : (count - 1) * alignUp<u64>(size, registerSize) + size;
}

void LayoutChecker::checkStruct(TypeId type, const Place& place) {
  const dxil::StructAnnotation* annotation = annotations_.find(type);
  if (!annotation || checked_[indexOf(type)])
    return;
  checked_[indexOf(type)] = true;
  const std::span<const TypeId> members = context_.module[type].members;
  std::vector<Extent> extents;
  for (size_t index = 0; index < std::min(members.size(), annotation->fields.size()); ++index) {
    const dxil::FieldAnnotation& field = annotation->fields[index];
    const u64 offset = field.cbufferOffset.value_or(0);
    const u64 size = fieldSize(field, members[index]);
    if (context_.module[members[index]].kind == TypeKind::Array && offset % registerSize != 0)
      context_.fail(Rule::SmCBufferArrayOffsetAlignment, place, "the array '{}' does not start a register", field.name);
    else if (offset + size > annotation->cbufferSize)
      context_.fail(Rule::SmCBufferElementOverflow, place, "'{}' ends at byte {} of a struct that has {}", field.name,
                    offset + size, annotation->cbufferSize);
    else if (size != 0 && !annotations_.find(context_.module.withoutArrays(members[index])))
      extents.push_back({offset, offset + size, field.name});
    checkStruct(context_.module.withoutArrays(members[index]), place);
  }
  std::ranges::stable_sort(extents, {}, &Extent::begin);
  for (size_t index = 1; index < extents.size(); ++index)
    if (extents[index].begin < extents[index - 1].end)
      context_.fail(Rule::SmCBufferOffsetOverlap, place, "'{}' overlaps '{}' in a constant buffer", extents[index].name,
                    extents[index - 1].name);
}

} // namespace

void checkCBufferLayouts(Context& context) {
  const dxil::Shader& shader = context.shader;
  // From validator 1.5 on, a compiler keeps struct annotations out of the program.
  if (shader.structAnnotations.empty() ||
      (context.origin == Origin::ThisCompiler && shader.validatorVersion.atLeast(1, 5)))
    return;
  LayoutChecker checker(context);
  for (const dxil::Resource& buffer : shader.resourcesOf(ops::ResourceClass::CBuffer))
    checker.checkStruct(context.structOf(buffer), {buffer.loc});
}

} // namespace dxilc::validate
