#include "import/dxil/memory.h"

#include "import/dxil/refusal.h"

#include <algorithm>

namespace dxilc::dxil_import {

using ir::Op;
using ir::Storage;

/// One for each column.
void Memory::listLeaves(TypeId id, Leaf around, std::vector<Leaf>& leaves) {
  const dxil::Type& type = source_[id];
  if (shapes_.of(id).columns == 0)
    return;
  if (shapes_.isLeaf(id))
    return leaves.push_back({id, std::max(around.count, 1U), std::move(around.path)});
  around.path.push_back({!type.isSequence(), static_cast<u32>(type.count)});
  if (type.isSequence()) {
    around.count *= static_cast<u32>(type.count);
    return listLeaves(type.element, std::move(around), leaves);
  }
  for (u32 field = 0; field < type.members.size(); ++field) {
    around.path.back().number = field;
    listLeaves(type.members[field], around, leaves);
  }
}

/// An i1 takes 32 bits, and DXC accesses that of a matrix as an i32 too.
ir::Type Memory::elementOf(TypeId leaf) const {
  if (source_[leaf].kind == TypeKind::Pointer)
    fail("a pointer in memory has no meaning in DXIL");
  const ir::Type type = shapes_.isResource(leaf) ? Scalar::I32 : shapes_.typeOf(leaf);
  return type.scalar() < Scalar::I16 ? Scalar::I32 : type;
}

/// Takes the parts of a constant, and adds each number to its column.
void Memory::distribute(TypeId type, u32 column, Values& parts, std::vector<std::vector<Value>>& columns) {
  if (shapes_.of(type).parts == 0)
    return;
  if (!shapes_.isLeaf(type)) {
    for (u64 i = 0; i < shapes_.memberCountOf(type); ++i) {
      const TypeId member = source_.memberType(type, i);
      distribute(member, column, parts, columns);
      column += source_[type].isSequence() ? 0 : shapes_.of(member).columns;
    }
    return;
  }
  columns[column].push_back(builder_.constant(elementOf(type), builder_.constants().bitsOf(parts[0]).value_or(0)));
  parts = parts.subspan(shapes_.of(type).parts);
}

void Memory::addObject(ir::Object object, Values initial) {
  // A longer static keeps its initialiser, and a shorter one is a local that can be promoted.
  constexpr u32 mostStoredAtStart = 64;
  ir::Module& module = builder_.module();
  const bool isStored = object.storage == Storage::Static && object.count <= mostStoredAtStart;
  if (object.storage != Storage::Local && !isStored) {
    object.initializer = module.arena.copy(initial);
    module.add(object);
    return;
  }
  object.storage = Storage::Local;
  const ir::ObjectId id = builder_.declare(object);
  for (u32 i = 0; isStored && i < object.count; ++i)
    builder_.store(id, builder_.int32(i), initial.empty() ? builder_.zero(object.element) : initial[i]);
}

u32 Memory::addFlat(TypeId type, const ir::Object& prototype, Values initial) {
  const auto first = static_cast<u32>(columns_.size());
  std::vector<Leaf> leaves;
  listLeaves(type, {.count = 1}, leaves);
  std::vector<std::vector<Value>> initials(leaves.size());
  if (!initial.empty())
    distribute(type, 0, initial, initials);
  for (size_t i = 0; i < leaves.size(); ++i) {
    const bool holdsHandles = shapes_.isResource(leaves[i].type);
    columns_.push_back({holdsHandles ? Column::Handles : Column::Numbers,
                        static_cast<u32>(builder_.module().objects.size()), elementOf(leaves[i].type)});
    ir::Object object = prototype;
    object.element = columns_.back().element;
    object.count = leaves[i].count;
    object.isInArray = !leaves[i].path.empty();
    if (!holdsHandles) {
      addObject(object, initials[i]);
      continue;
    }
    if (prototype.storage == Storage::Groupshared)
      fail("groupshared memory cannot hold a resource");
    // A handle that starts as zero names no resource, and must not pass for the first.
    builder_.declare({.storage = Storage::Local, .element = Scalar::I32, .count = object.count, .holdsRanges = true});
    builder_.declare({Storage::Local, Scalar::I32, object.count});
  }
  return first;
}

const ir::RecordType* Memory::recordTypeOf(TypeId id) {
  if (const auto known = recordTypes_.find(id); known != recordTypes_.end())
    return known->second;
  const dxil::Type& type = source_[id];
  if (type.kind == TypeKind::Struct && shapes_.isLeaf(id))
    fail("a payload can hold only numbers");
  Arena& arena = builder_.module().arena;
  if (type.kind != TypeKind::Array && type.kind != TypeKind::Struct)
    return arena.make<ir::RecordType>(ir::RecordType::Leaf,
                                      ir::Type(elementOf(source_.scalarType(id)).scalar(), shapes_.typeOf(id).lanes()));
  SmallVector<const ir::RecordType*> members;
  for (const TypeId member : type.kind == TypeKind::Array ? std::span(&type.element, 1) : type.members)
    members.push_back(recordTypeOf(member));
  return recordTypes_[id] =
             arena.make<ir::RecordType>(type.kind == TypeKind::Array ? ir::RecordType::Array : ir::RecordType::Struct,
                                        ir::Type(), static_cast<u32>(type.count), arena.copy(members), type.name);
}

u32 Memory::addRecord(TypeId type, const ir::Object& prototype) {
  const auto first = static_cast<u32>(columns_.size());
  std::vector<Leaf> leaves;
  listLeaves(type, {.count = 1}, leaves);
  ir::Object object = prototype;
  object.record = recordTypeOf(type);
  const auto root =
      static_cast<u32>(object.storage == Storage::Local ? builder_.declare(object) : builder_.module().add(object));
  for (Leaf& leaf : leaves)
    columns_.push_back({Column::Record, root, elementOf(leaf.type), TypeId::None, std::move(leaf.path)});
  if (leaves.empty())
    columns_.push_back({Column::Record, root, Scalar::Void});
  columns_[first].whole = type;
  return first;
}

u32 Memory::addResource(u32 range) {
  columns_.push_back({Column::Resource, range});
  return static_cast<u32>(columns_.size() - 1);
}

Value Memory::indexOfField(TypeId structure, u32 field, Value index) {
  const u32 scale = shapes_.of(structure).columns > 1 ? shapes_.of(source_[structure].members[field]).stride : 1;
  return scaleIndex(builder_, index, scale);
}

template <class Visit> void Memory::forEachLeafAt(TypeId id, Address address, Visit&& visit) {
  const dxil::Type& type = source_[id];
  if (shapes_.isLeaf(id))
    return visit(id, columnFor(id, address.column), address.index);
  if (shapes_.of(id).parts == 0)
    return;
  for (u32 i = 0; type.isSequence() && i < type.count; ++i)
    forEachLeafAt(
        type.element,
        {address.column, addScaled(builder_, address.index, builder_.int32(i), shapes_.of(type.element).stride)},
        visit);
  for (u32 field = 0; field < type.members.size(); ++field) {
    forEachLeafAt(type.members[field], {address.column, indexOfField(id, field, address.index)}, visit);
    address.column += shapes_.of(type.members[field]).columns;
  }
}

const Memory::Column& Memory::columnFor(TypeId leaf, u32 number) const {
  if (number >= columns_.size())
    fail("the pointer leads to no variable");
  const Column& column = columns_[number];
  const ir::Type element = elementOf(leaf);
  if (shapes_.isResource(leaf) != (column.kind == Column::Handles || column.kind == Column::Resource) ||
      (element.width() == 0 ? element != column.element : element.width() != column.element.width()))
    fail("the memory is accessed as a type of another size than its own");
  return column;
}

void Memory::appendPath(const Column& column, Value index, Parts& operands) {
  if (column.kind != Column::Record)
    return operands.push_back(index);
  const size_t start = operands.size();
  const size_t outermost = std::ranges::find(asSpan(column.path), false, &Step::isField) - asSpan(column.path).begin();
  operands.resize(start + column.path.size());
  for (size_t i = column.path.size(); i-- > 0;) {
    const auto [isField, number] = column.path[i];
    if (isField || i == outermost)
      operands[start + i] = isField ? builder_.int32(number) : index;
    else
      std::tie(index, operands[start + i]) = divideIndex(builder_, index, number);
  }
}

Value Memory::convert(Value value, ir::Type wanted) {
  const unsigned from = builder_.typeOf(value).width(), to = wanted.width();
  if (from == to)
    return builder_.cast(Op::Bitcast, value, wanted);
  if (from < to)
    return convert(builder_.cast(Op::ZExt, value, Scalar::I32), wanted);
  value = builder_.cast(Op::Bitcast, value, Scalar::I32);
  return wanted == Scalar::Bool ? builder_.compare(ir::Predicate::Ne, value, builder_.int32(0))
                                : builder_.cast(Op::Trunc, value, wanted);
}

void Memory::load(TypeId type, Address address, Parts& parts) {
  forEachLeafAt(type, address, [&](TypeId leaf, const Column& column, Value index) {
    if (column.kind == Column::Resource) {
      const bool isArray = !builder_.module().resources[column.root].dimensions.empty();
      parts.insert(parts.end(), {builder_.int32(column.root), isArray ? index : builder_.int32(0)});
    } else if (column.kind == Column::Handles) {
      parts.insert(parts.end(), {builder_.load(column.object(0), index), builder_.load(column.object(1), index)});
    } else {
      Parts path;
      appendPath(column, index, path);
      parts.push_back(
          convert(builder_.make(Op::Load, column.element, column.root, asSpan(path)), shapes_.typeOf(leaf)));
    }
  });
}

void Memory::store(TypeId type, Address address, Values parts) {
  forEachLeafAt(type, address, [&](TypeId leaf, const Column& column, Value index) {
    if (column.kind == Column::Resource || builder_.module()[column.object()].storage == Storage::Constant ||
        builder_.module()[column.object()].storage == Storage::MeshPayload)
      fail("the memory cannot be written");
    if (column.kind == Column::Handles) {
      builder_.store(column.object(0), index, parts[0]);
      builder_.store(column.object(1), index, parts[1]);
    } else {
      Parts operands{convert(parts[0], column.element)};
      appendPath(column, index, operands);
      builder_.make(Op::Store, {}, column.root, asSpan(operands));
    }
    parts = parts.subspan(shapes_.of(leaf).parts);
  });
}

Value Memory::modify(Op op, Address address, Value first, Value value) {
  const ir::Type type = builder_.typeOf(value);
  const Column& column = columnFor(type == Scalar::I64 ? TypeId::I64 : TypeId::I32, address.column);
  if (builder_.module()[column.object()].storage != Storage::Groupshared || type.width() < 32)
    fail("an atomic operation needs groupshared memory of 32 or 64 bits");
  Parts operands{first, value};
  appendPath(column, address.index, operands);
  return builder_.make(op, type, column.root, asSpan(operands));
}

std::optional<Memory::Elements> Memory::localElementsAt(Address address, TypeId type) {
  const std::optional<u64> first = builder_.constants().bitsOf(address.index);
  const Shape& shape = shapes_.of(type);
  if (!first || shape.columns != 1 || shape.parts == 0 || address.column >= columns_.size() ||
      columns_[address.column].kind != Column::Numbers)
    return std::nullopt;
  const ir::ObjectId id = columns_[address.column].object();
  const ir::Object& object = builder_.module()[id];
  if (object.storage != Storage::Local || object.element.width() == 0 || *first + shape.parts > object.count)
    return std::nullopt;
  return Elements{id, static_cast<u32>(*first), shape.parts};
}

std::optional<ir::ObjectId> Memory::sharedArrayAt(Address address, Scalar element) const {
  const Column* column = address.column < columns_.size() ? &columns_[address.column] : nullptr;
  const bool fits = column && column->kind == Column::Numbers && column->element == element &&
                    builder_.module()[column->object()].storage == Storage::Groupshared;
  return fits && address.index == builder_.int32(0) ? std::optional(column->object()) : std::nullopt;
}

std::optional<ir::ObjectId> Memory::recordAt(u32 column, TypeId type) const {
  return column < columns_.size() && columns_[column].whole == type ? std::optional(columns_[column].object())
                                                                    : std::nullopt;
}

} // namespace dxilc::dxil_import
