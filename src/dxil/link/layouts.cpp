#include "dxil/link/layouts.h"

#include "base/hash_map.h"
#include "base/nesting.h"
#include "dxil/module/struct_annotations.h"

#include <algorithm>

namespace dxilc::link {
namespace {

constexpr u32 deepestComparison = nestingLimit(1024, 256);

/// Keeps a comparison of types that share their parts linear.
class VisitedPairs {
public:
  bool isNew(TypeId first, TypeId second) {
    return pairs_.emplace(u64{indexOf(first)} << 32 | indexOf(second), true).second;
  }

private:
  HashMap<u64, bool> pairs_;
};

bool matchShapes(const dxil::Module& module, TypeId first, TypeId second, VisitedPairs& visited) {
  if (first == second || !visited.isNew(first, second))
    return true;
  const dxil::Type &left = module[first], &right = module[second];
  // In memory a bool is an i32, though DXC's type for a matrix of them has rows of i1.
  if (const std::string_view prefix = "class.matrix.bool."; left.name.starts_with(prefix))
    return right.name.starts_with(left.name.substr(0, prefix.size() + std::size("2.2") - 1));
  const auto match = [&](TypeId a, TypeId b) { return matchShapes(module, a, b, visited); };
  return left.kind == right.kind && left.bits == right.bits && left.count == right.count &&
         left.addressSpace == right.addressSpace && match(left.element, right.element) &&
         std::ranges::equal(left.members, right.members, match);
}

/// The types of one library's buffers.
class BufferTypes {
public:
  /// Arrays, vectors and matrices, as a number of scalars or structs.
  struct Run {
    TypeId element;
    u64 count = 1;
    /// Null if the library has no reflection.
    const dxil::FieldAnnotation* field = nullptr;
  };

  explicit BufferTypes(const Decoded& reflection)
      : module(reflection.module), annotations_(reflection.module, reflection.shader) {}

  const dxil::Module& module;

  /// Without the resources, which take no room.
  std::vector<Run> fieldsOf(TypeId structure) const {
    const dxil::StructAnnotation* annotation = annotations_.find(structure);
    const std::span<const TypeId> members = module[structure].members;
    std::vector<Run> runs;
    for (size_t index = 0; index < members.size(); ++index) {
      const auto* field = annotation && index < annotation->fields.size() ? &annotation->fields[index] : nullptr;
      if (!field || !field->resourceProperties)
        runs.push_back(runOf({.element = members[index], .field = field}));
    }
    return runs;
  }

private:
  Run runOf(Run run) const {
    for (u32 depth = 0; depth < deepestComparison; ++depth) {
      const dxil::Type& type = module[run.element];
      const bool isMatrix = type.name.starts_with("class.matrix.") && type.members.size() == 1;
      if (!isMatrix && !type.isSequence())
        break;
      run.count *= isMatrix ? 1 : type.count;
      run.element = isMatrix ? type.members[0] : type.element;
    }
    return run;
  }

  dxil::StructAnnotations annotations_;
};

class ContentMatcher {
public:
  ContentMatcher(const Library& first, const Library& second, bool comparesNames)
      : first_(first.reflection()), second_(second.reflection()), comparesNames_(comparesNames),
        widens16Bit_(!first.hasNative16Bit() || !second.hasNative16Bit()) {}

  bool match(TypeId first, TypeId second, u32 depth) {
    const dxil::Type &left = first_.module[first], &right = second_.module[second];
    if (left.kind != dxil::TypeKind::Struct || right.kind != dxil::TypeKind::Struct)
      return left.isFloatingPoint() == right.isFloatingPoint() && storedBits(left) == storedBits(right);
    if (depth > deepestComparison || !visited_.isNew(first, second))
      return true;
    return std::ranges::equal(first_.fieldsOf(first), second_.fieldsOf(second), [&](const auto& a, const auto& b) {
      return a.count == b.count && (!a.field || !b.field || matchFields(*a.field, *b.field, depth)) &&
             match(a.element, b.element, depth + 1);
    });
  }

private:
  u32 storedBits(const dxil::Type& type) const { return widens16Bit_ && type.bits == 16 ? 32 : type.bits; }

  bool matchFields(const dxil::FieldAnnotation& first, const dxil::FieldAnnotation& second, u32 depth) const {
    return first.cbufferOffset == second.cbufferOffset && first.matrix.rows == second.matrix.rows &&
           first.matrix.orientation == second.matrix.orientation &&
           (!comparesNames_ || depth != 0 || first.name == second.name);
  }

  BufferTypes first_, second_;
  bool comparesNames_;
  bool widens16Bit_;
  VisitedPairs visited_;
};

} // namespace

bool haveSameShape(const dxil::Module& module, TypeId first, TypeId second) {
  VisitedPairs visited;
  return matchShapes(module, first, second, visited);
}

TypeId objectTypeOf(const dxil::Module& module, const dxil::Resource& resource) {
  return module.withoutArrays(module[module.typeOf(resource.symbol)].element);
}

bool haveSameContents(const Library& first, const dxil::Resource& ofFirst, const Library& second,
                      const dxil::Resource& ofSecond) {
  // Each library has its own loose variables, and two of one type must not pass for the same.
  return ContentMatcher(first, second, ofFirst.name == "$Globals")
      .match(objectTypeOf(first.reflection().module, first.reflected(ofFirst)),
             objectTypeOf(second.reflection().module, second.reflected(ofSecond)), 0);
}

} // namespace dxilc::link
