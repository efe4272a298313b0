#pragma once

#include "base/hash_map.h"
#include "base/small_vector.h"
#include "import/dxil/indices.h"
#include "import/dxil/shapes.h"

namespace dxilc::dxil_import {

/// Where a value lies: its first column, and an index. See Shape.
struct Address {
  u32 column;
  Value index;
};

/// The variables of one function of the IR, as columns. Each of the `add` functions gives the first of the new ones.
class Memory {
public:
  using Parts = SmallVector<Value, 16>;

  /// Neighbours in a flat object.
  struct Elements {
    ir::ObjectId object;
    u32 first, count;
  };

  Memory(const dxil::Module& source, Shapes& shapes, ir::Builder& builder)
      : source_(source), shapes_(shapes), builder_(builder) {}

  /// `initial` has the parts of the type, or none for zeros if the storage has a value from the start.
  u32 addFlat(TypeId type, const ir::Object& prototype, Values initial = {});
  /// One object that keeps the type's shape, as a payload must.
  u32 addRecord(TypeId type, const ir::Object& prototype);
  u32 addResource(u32 range);

  /// From the index of a struct to that of one of its fields.
  Value indexOfField(TypeId structure, u32 field, Value index);

  void load(TypeId type, Address address, Parts& parts);
  void store(TypeId type, Address address, Values parts);
  /// An Atomic or a CompareExchange, with the operands that come before the path.
  Value modify(ir::Op op, Address address, Value first, Value value);
  /// Where a value lies, if that is known and in one local.
  std::optional<Elements> localElementsAt(Address address, TypeId type);
  /// The flat groupshared array of this type of number that starts at the address.
  std::optional<ir::ObjectId> sharedArrayAt(Address address, Scalar element) const;
  /// The record of this type that starts at the column.
  std::optional<ir::ObjectId> recordAt(u32 column, TypeId type) const;

private:
  /// A field of a struct, or else the length of an array or vector.
  struct Step {
    bool isField;
    u32 number;
  };

  struct Column {
    /// Handles have two objects in a row, for ranges and indices. A Resource has none, and is its own range.
    enum Kind : u8 { Numbers, Handles, Resource, Record };
    Kind kind;
    u32 root;
    ir::Type element = Scalar::I32;
    /// Of a Record: its type, in the first column, and the way to the leaf.
    TypeId whole = TypeId::None;
    SmallVector<Step, 2> path;

    ir::ObjectId object(u32 part = 0) const { return ir::ObjectId{root + part}; }
  };

  struct Leaf {
    TypeId type;
    u32 count;
    SmallVector<Step, 2> path;
  };

  void listLeaves(TypeId id, Leaf around, std::vector<Leaf>& leaves);
  ir::Type elementOf(TypeId leaf) const;
  void distribute(TypeId type, u32 column, Values& parts, std::vector<std::vector<Value>>& columns);
  void addObject(ir::Object object, Values initial);
  const ir::RecordType* recordTypeOf(TypeId id);
  template <class Visit> void forEachLeafAt(TypeId type, Address address, Visit&& visit);
  const Column& columnFor(TypeId leaf, u32 number) const;
  void appendPath(const Column& column, Value index, Parts& operands);
  Value convert(Value value, ir::Type wanted);

  const dxil::Module& source_;
  Shapes& shapes_;
  ir::Builder& builder_;
  std::vector<Column> columns_;
  HashMap<TypeId, const ir::RecordType*> recordTypes_;
};

} // namespace dxilc::dxil_import
