#pragma once

// How a type flattens. A value is a list of slots: one for each scalar, with matrices in row order; two i32 for a
// resource (the ir::Resource, and the index within it); and one for any other object.

#include "base/arena.h"
#include "base/hash_map.h"
#include "base/target.h"
#include "hlsl/sema/types.h"
#include "ir/op.h"
#include "ir/value.h"

namespace dxilc::lower {

using ir::Op;
using ir::Value;
using ir::Values;
using sema::Scalar;
using sema::Type;
using sema::TypeKind;

/// A bool is an i1. Minimum precision has 16 bits in DXIL, and 32 in SPIR-V.
constexpr ir::Scalar irTypeFor(const Target& target, Scalar scalar) {
  const u32 width = sema::isMinPrecision(scalar) && target.isVulkan() ? 32 : sema::bitWidth(scalar);
  if (sema::isFloat(scalar))
    return width == 64 ? ir::Scalar::F64 : width == 32 ? ir::Scalar::F32 : ir::Scalar::F16;
  return width == 1 ? ir::Scalar::Bool : ir::integerOfWidth(width);
}

inline u32 leafSlots(const Type* leaf) {
  return leaf->isNumeric() ? leaf->components() : leaf->isResource() ? 2 : leaf->is(TypeKind::Object);
}

/// A part of a struct that has storage: its base, a field, or the unit that some bit-fields share.
struct Member {
  const Type* type;
  /// Null for the base. For a unit, its first bit-field.
  const sema::Field* field;
  u32 firstSlot;
  /// None for an empty struct, which walks must skip: it may have any number of empty parts.
  u32 slots;
  /// How many of the struct's leaf fields precede it.
  u32 firstLeafField;
};

/// A base goes by the name of its struct, without namespaces or template arguments.
std::string_view nameOf(const Member& member);

struct Shape {
  /// Of a struct. The base, if there is one, comes first.
  std::span<const Member> members;
  /// For each field of the record, its position among the members.
  std::span<const u32> memberOfField;
  /// It stops growing at `maxSlots`.
  u32 slots = 0;
  /// The leaves that remain when every array is cut to one element. A resource counts twice.
  u32 leafFields = 0;
  bool hasArrays = false;
  bool hasPreciseFields = false;

  static constexpr u32 maxSlots = 1U << 30;
};

class Shapes {
public:
  Shapes(Arena& arena, sema::TypeTable& types) : arena_(arena), types_(types) {}

  Shape of(const Type* type);
  const Shape& ofStruct(const Type* type);
  std::span<const Member> members(const Type* type) { return ofStruct(type).members; }
  u32 slots(const Type* type) { return type->isAggregate() ? of(type).slots : leafSlots(type); }

  /// Calls `visit(leaf)` for each leaf in the order of the slots.
  template <class Visit> void forEachLeaf(const Type* type, Visit&& visit) {
    if (type->is(TypeKind::Array)) {
      for (u32 i = 0; i < type->count; ++i)
        forEachLeaf(type->element, visit);
    } else if (type->is(TypeKind::Struct)) {
      for (const Member& member : members(type))
        if (member.slots != 0)
          forEachLeaf(member.type, visit);
    } else {
      visit(type);
    }
  }

private:
  const Shape* measure(const sema::Record& record);

  Arena& arena_;
  sema::TypeTable& types_;
  HashMap<const sema::Record*, const Shape*> structs_;
};

} // namespace dxilc::lower
