#pragma once

#include "base/hash_map.h"
#include "dxil/module/module.h"
#include "ir/interface.h"

namespace dxilc::dxil_import {

using dxil::TypeId;
using dxil::TypeKind;
using dxil::ValueId;
using dxil::ValueKind;
using ir::Scalar;
using ir::Value;
using ir::Values;

/// How a type is taken apart. Its leaves are numbers, opaque matrices, resources and pointers.
///
/// A value is a list of parts: one for a number or matrix, and two for a resource (range and index) or a pointer
/// (column and index). In memory each leaf field of a struct has a column, which holds it for all elements of the
/// arrays around.
struct Shape {
  u32 parts = 0;
  u32 columns = 0;
  /// How far an index moves from one element of an array to the next. With one column an index counts leaves, so that
  /// casts among matrices, vectors and arrays keep it. With more it counts structs.
  u32 stride = 1;
};

class Shapes {
public:
  Shapes(const dxil::Module& source, ir::Interface& interface);

  /// Makes a struct, or the one in an array, stand for a resource. Comes before any use of `of`.
  void markResource(TypeId type);
  bool isResource(TypeId type) const { return isResource_[indexOf(type)]; }
  bool isLeaf(TypeId type) const {
    return isResource(type) || matrices_.contains(type) ||
           (!source_[type].isSequence() && source_[type].kind != TypeKind::Struct);
  }

  const Shape& of(TypeId type) { return known_[indexOf(type)] ? *known_[indexOf(type)] : measure(type, 0); }
  /// Of a number, or a lane of a vector.
  Scalar scalarOf(TypeId type) const;
  /// Of a number, a vector or an opaque matrix.
  ir::Type typeOf(TypeId type) const;
  /// How many parts and columns come before a member.
  Shape before(TypeId aggregate, u64 member);
  /// Whether the leaves of one lie in memory where those of the other do.
  bool areCongruent(TypeId first, TypeId second);

  /// Calls `visit(type)` for each leaf, in order.
  template <class Visit> void forEachLeaf(TypeId id, Visit&& visit) {
    if (of(id).parts == 0)
      return;
    if (isLeaf(id))
      return visit(id);
    for (u64 i = 0; i < memberCountOf(id); ++i)
      forEachLeaf(source_.memberType(id, i), visit);
  }
  u64 memberCountOf(TypeId id) const {
    return source_[id].isSequence() ? source_[id].count : source_[id].members.size();
  }

private:
  const Shape& measure(TypeId id, u32 depth);

  const dxil::Module& source_;
  std::vector<bool> isResource_;
  HashMap<TypeId, ir::Type> matrices_;
  std::vector<std::optional<Shape>> known_;
};

} // namespace dxilc::dxil_import
