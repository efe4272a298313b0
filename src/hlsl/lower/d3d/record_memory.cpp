#include "hlsl/lower/d3d/record_memory.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/lower/core/long_vectors.h"
#include "hlsl/lower/d3d/abi.h"

#include <array>

namespace dxilc::lower::d3d {
namespace {

Scalar scalarInRecord(Scalar scalar) { return scalar == Scalar::Bool ? Scalar::UInt : scalar; }
/// A ray query is a struct of one i32.
bool hasLanes(const Type* type) {
  return type->is(TypeKind::Vector) || type->is(TypeKind::Matrix) || type->is(sema::ObjectKind::RayQuery);
}
Scalar scalarOfLeaf(const Type* type) { return type->isNumeric() ? type->scalar : Scalar::UInt; }

/// As Clang prints a template argument.
std::string_view spellForLlvm(Scalar scalar) {
  switch (scalar) {
  case Scalar::Int16: return "short";
  case Scalar::UInt16: return "unsigned short";
  case Scalar::UInt: return "unsigned int";
  case Scalar::Half: return "half";
  case Scalar::Int64: return "long long";
  case Scalar::UInt64: return "unsigned long long";
  default: return sema::nameOf(scalar);
  }
}

class RecordShaper {
public:
  RecordShaper(const Unit& unit, VectorForm vectors) : unit_(unit), arena_(unit.module.arena), vectors_(vectors) {}

  const ir::RecordType* shape(const Type* type) {
    if (type->is(TypeKind::Array))
      return arrayOf(shape(type->element), type->count);
    if (type->is(TypeKind::Struct))
      return shapeStruct(type);
    if (type->is(sema::ObjectKind::RayQuery))
      return wrap(leafOf(ir::Scalar::I32), fmt::format("class.RayQuery<{}, {}>", type->count, type->queryFlags));
    if (type->isResource())
      return leafOf(ir::Scalar::Handle);
    const ir::Scalar scalar = unit_.irType(scalarInRecord(type->scalar));
    if (type->is(TypeKind::Vector) && vectors_ == VectorForm::Native)
      return leafOf({scalar, type->columns});
    if (type->is(TypeKind::Matrix) && vectors_ == VectorForm::Native)
      return shapeMatrix(type, scalar);
    return hasLanes(type) ? arrayOf(leafOf(scalar), type->components()) : leafOf(scalar);
  }

  const ir::RecordType* shapeMatrix(const Type* type, ir::Scalar scalar) {
    return wrap(arrayOf(leafOf({scalar, type->columns}), type->rows),
                fmt::format("class.matrix.{}.{}.{}", spellForLlvm(type->scalar), type->rows, type->columns));
  }

private:
  const ir::RecordType* leafOf(ir::Type type) {
    return arena_.make<ir::RecordType>(ir::RecordType{.kind = ir::RecordType::Leaf, .leaf = type});
  }

  const ir::RecordType* arrayOf(const ir::RecordType* element, u32 count) {
    return arena_.make<ir::RecordType>(
        ir::RecordType{.kind = ir::RecordType::Array, .count = count, .members = arena_.copy(std::array{element})});
  }

  const ir::RecordType* wrap(const ir::RecordType* field, const std::string& name) {
    return arena_.make<ir::RecordType>(ir::RecordType{
        .kind = ir::RecordType::Struct, .members = arena_.copy(std::array{field}), .name = arena_.save(name)});
  }

  const ir::RecordType* shapeStruct(const Type* type) {
    if (const auto known = structs_.find(type->record); known != structs_.end())
      return known->second;
    SmallVector<const ir::RecordType*> members;
    for (const Member& member : membersInRecord(unit_, type))
      members.push_back(shape(member.type));
    const sema::Record& record = *type->record;
    const std::string_view name = arena_.save(std::string(record.isClass ? "class." : "struct.")
                                                  .append(record.name.empty() ? "anon" : record.name)
                                                  .append(type->hasObjects() ? ".hdl" : ""));
    return structs_[&record] = arena_.make<ir::RecordType>(
               ir::RecordType{.kind = ir::RecordType::Struct, .members = arena_.copy(members), .name = name});
  }

  const Unit& unit_;
  Arena& arena_;
  VectorForm vectors_;
  HashMap<const sema::Record*, const ir::RecordType*> structs_;
};

class RecordPlace final : public Place {
public:
  RecordPlace(const Type* wholeType, ir::ObjectId object, Values prefix, VectorForm vectors)
      : Place(wholeType), object_(object), path_(prefix), vectors_(vectors) {
    enterLanes();
  }
  RecordPlace(const Type* partType, const RecordPlace& whole) : RecordPlace(whole) {
    type = partType;
    isWhole_ = false;
    enterLanes();
  }

  std::optional<ir::ObjectId> wholeObject() const { return isWhole_ ? std::optional(object_) : std::nullopt; }

  const Place* member(Context& context, u32 position) const override {
    const std::span<const Member> members = context.shapes.members(type);
    const Member& member = members[position];
    const auto omitted = static_cast<u32>(members.size() - membersInRecord(context, type).size());
    RecordPlace* part = step(context, member.type, context.builder.int32(position - omitted));
    part->isPrecise |= member.field && member.field->modifiers.has(sema::Modifier::Precise);
    return part;
  }

  const Place* element(Context& context, Value index) const override {
    if (type->is(TypeKind::Array))
      return step(context, type->element, index);
    auto* part = context.arena.make<RecordPlace>(elementType(context, type), *this);
    const Strides strides = stridesOf(context);
    part->firstLane_ = firstLane_.plus(context, index, type->is(TypeKind::Matrix) ? strides.row : strides.column);
    part->laneStride_ = strides.column;
    return part;
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    if (type->isResource()) {
      const Value slots[] = {abiOf(context).library.passedRange(context, type),
                             loadAt(context, ir::Scalar::I32, wholePath())};
      std::ranges::transform(components, values.begin(), [&](u16 slot) { return slots[slot]; });
      return;
    }
    const Scalar scalar = scalarOfLeaf(type), stored = scalarInRecord(scalar);
    if (isNativeVector() && components.size() > 1) {
      const Values lanes = unpackLanes(context, loadAt(context, {context.irType(stored), type->columns}, wholePath()));
      return placeOf(context, type, convertEach(context, type, lanes, stored, scalar))
          ->read(context, components, values);
    }
    for (size_t i = 0; i < components.size(); ++i)
      values[i] =
          convert(context, loadAt(context, context.irType(stored), pathTo(context, components[i])), stored, scalar);
  }

  void write(Context& context, Components components, Values values) const override {
    if (isImmutable)
      return Place::write(context, components, values);
    if (type->isResource())
      return storeAt(context, handleOf(context, values), wholePath());
    const Scalar scalar = scalarOfLeaf(type), stored = scalarInRecord(scalar);
    if (isNativeVector() && components.size() > 1 && std::ranges::equal(components, allComponents(type)))
      return storeAt(context, packLanes(context, convertEach(context, type, values, scalar, stored)), wholePath());
    values = convert(context, values, scalar, stored);
    for (size_t i = 0; i < components.size(); ++i)
      storeAt(context, values[i], pathTo(context, components[i]));
  }

  Value atomic(Context& context, u32 component, const Atomic& operation) const override {
    const ir::Storage storage = context.module[object_].storage;
    if (isImmutable || (storage != ir::Storage::Groupshared && storage != ir::Storage::NodeRecord))
      return Place::atomic(context, component, operation);
    const Path path = pathTo(context, component);
    return atomicOn(context, object_, asSpan(path), operation);
  }

private:
  using Path = SmallVector<Value>;
  struct Strides {
    u32 row, column;
  };

  bool isNativeVector() const {
    return vectors_ == VectorForm::Native && type == laneOwner_ && type->is(TypeKind::Vector);
  }

  Path wholePath() const { return {path_.begin(), path_.end()}; }

  Value loadAt(Context& context, ir::Type loaded, const Path& path) const {
    return context.builder.make(Op::Load, loaded, static_cast<u32>(object_), asSpan(path));
  }

  void storeAt(Context& context, Value value, Path operands) const {
    operands.insert(operands.begin(), value);
    context.builder.make(Op::Store, {}, static_cast<u32>(object_), asSpan(operands));
  }

  void enterLanes() {
    if (!laneOwner_ && hasLanes(type))
      laneOwner_ = type;
  }

  RecordPlace* step(Context& context, const Type* partType, Value index) const {
    auto* part = context.arena.make<RecordPlace>(partType, *this);
    part->path_ = context.generate(path_.size() + 1, [&](u32 i) { return i < path_.size() ? path_[i] : index; });
    return part;
  }

  Strides stridesOf(const Context& context) const {
    if (!type->is(TypeKind::Matrix))
      return {0, laneStride_};
    return context.program.isRowMajor(type) ? Strides{type->columns, 1} : Strides{1, type->rows};
  }

  Path pathTo(Context& context, u32 component) const {
    Path path = wholePath();
    if (!laneOwner_)
      return path;
    const Strides strides = stridesOf(context);
    const u32 offset = component / type->columns * strides.row + component % type->columns * strides.column;
    const Value lane = firstLane_.plus(offset).value(context);
    if (vectors_ == VectorForm::Native && laneOwner_->is(TypeKind::Matrix)) {
      ir::Builder& builder = context.builder;
      const Value rowLength = builder.int32(laneOwner_->columns);
      path.insert(path.end(), {builder.int32(0), builder.binary(Op::DivU, lane, rowLength),
                               builder.binary(Op::RemU, lane, rowLength)});
    } else {
      path.push_back(lane);
    }
    return path;
  }

  ir::ObjectId object_;
  /// It stops at a vector or a matrix, whose scalars are the lanes.
  Values path_;
  LinearIndex firstLane_;
  u32 laneStride_ = 1;
  /// That vector or matrix, if the path has reached one.
  const Type* laneOwner_ = nullptr;
  VectorForm vectors_;
  bool isWhole_ = true;
};

/// A vector of i1 has no address for each lane, so rows move whole.
class BoolRowsPlace final : public WholePlace {
public:
  BoolRowsPlace(const Type* matrix, ir::ObjectId object) : WholePlace(matrix), object_(static_cast<u32>(object)) {}

  Values load(Context& context) const override {
    ir::Builder& builder = context.builder;
    const std::span<Value> values = context.allocateFor(type);
    for (u32 row = 0; row < type->rows; ++row) {
      const Value lanes =
          builder.make(Op::Load, {ir::Scalar::Bool, type->columns}, object_, {builder.int32(0), builder.int32(row)});
      std::ranges::copy(unpackLanes(context, lanes), &values[size_t{row} * type->columns]);
    }
    return values;
  }

  void store(Context& context, Values values) const override {
    ir::Builder& builder = context.builder;
    for (u32 row = 0; row < type->rows; ++row) {
      const Value lanes = packLanes(context, values.subspan(size_t{row} * type->columns, type->columns));
      builder.make(Op::Store, {}, object_, {lanes, builder.int32(0), builder.int32(row)});
    }
  }

private:
  u32 object_;
};

bool hasRowsOfBools(const Type* type, const ir::RecordType* shape) {
  return type->is(TypeKind::Matrix) && shape->members[0]->members[0]->leaf.scalar() == ir::Scalar::Bool;
}

} // namespace

std::span<const Member> membersInRecord(const Unit& unit, const Type* type) {
  const Type* base = type->record->base;
  return unit.shapes.members(type).subspan(base && unit.shapes.slots(base) == 0 ? 1 : 0);
}

const ir::RecordType* recordTypeOf(const Unit& unit, const Type* type, VectorForm vectors) {
  return RecordShaper(unit, vectors).shape(type);
}

const ir::RecordType* recordTypeOfBoolMatrixValue(const Unit& unit, const Type* type) {
  return RecordShaper(unit, VectorForm::Native).shapeMatrix(type, ir::Scalar::Bool);
}

ir::ObjectId makeRecord(Context& context, const Type* type, ir::Storage storage, VectorForm vectors,
                        std::string_view name) {
  if (type->hasObjects())
    context.fail("'{}' holds objects, which cannot pass from one shader to another", sema::spell(type));
  const ir::Object object{.storage = storage,
                          .record = recordTypeOf(context, type, vectors),
                          .name = name,
                          .loc = context.builder.location()};
  return storage == ir::Storage::Local ? context.builder.declare(object) : context.module.add(object);
}

Place* placeOfRecord(Context& context, const Type* type, ir::ObjectId object, Values prefix, VectorForm vectors) {
  if (vectors == VectorForm::Native && hasRowsOfBools(type, context.module[object].record))
    return context.arena.make<BoolRowsPlace>(type, object);
  return context.arena.make<RecordPlace>(type, object, Values(context.arena.copy(prefix)), vectors);
}

std::optional<ir::ObjectId> wholeRecordOf(const Place* place) {
  const auto* record = dynamic_cast<const RecordPlace*>(place ? place->exposed() : nullptr);
  return record ? record->wholeObject() : std::nullopt;
}

} // namespace dxilc::lower::d3d
