#pragma once

#include "hlsl/lower/core/context.h"
#include "ops/operands.h"

namespace dxilc::lower {

/// Positions among the slots of a leaf.
using Components = std::span<const u16>;

/// 0, 1, ... for each slot of a leaf.
Components allComponents(const Type* leaf);

/// The operands have the destination's type, but are integers where the destination is floating-point.
struct Atomic {
  ops::AtomicOp op;
  Value value;
  /// If set, the operation is a compare-exchange, and `op` is ignored.
  Value expected;
};

/// The slots of a variable from one on, for debug information.
struct VariablePart {
  ir::InstanceId instance;
  u32 firstSlot = 0;
};

/// Where a value lives. A place exists only in the compiler: making one evaluates its indices, and reads nothing.
/// A kind of memory says how to step into an aggregate and how to access a leaf; swizzles, bit-fields and whole
/// aggregates are built on that. Places never change, and are allocated in the context's arena.
class Place {
public:
  explicit Place(const Type* placeType) : type(placeType) {}
  /// A part of `whole`.
  Place(const Type* placeType, const Place& whole) : Place(whole) {
    type = placeType;
    ++layers;
  }

  /// A struct's member, by its position in the Shape.
  virtual const Place* member(Context& context, u32 position) const;
  /// An element of an array or vector, or a row of a matrix, by an i32. The default serves vectors and matrices:
  /// for a run-time index it accesses all their components.
  virtual const Place* element(Context& context, Value index) const;

  /// Reads some slots of a leaf, which may repeat.
  virtual void read(Context& context, Components components, std::span<Value> values) const = 0;
  /// Writes some slots of a leaf, in any order. The default is an error.
  virtual void write(Context& context, Components components, Values values) const;
  /// Gives the old value. The default is an error.
  virtual Value atomic(Context& context, u32 component, const Atomic& operation) const;

  /// Reads every slot. The default goes leaf by leaf.
  virtual Values load(Context& context) const;
  /// Reads a leaf that is passed or kept in a variable, rather than used on the spot.
  virtual Values loadToKeep(Context& context) const { return load(context); }
  /// Writes every slot. The default goes leaf by leaf.
  virtual void store(Context& context, Values values) const;

  /// Whether the lanes of a quad may find different values in it, although nothing has read it yet.
  virtual bool mayDifferByLane() const { return false; }

  /// Tells a debugger that a variable is here. Gives a place that does the same as this one, to use in its stead.
  virtual const Place* describe(Context& context, VariablePart part) const;
  /// The place that `describe` was given. Ask for it before looking at what kind of memory it is.
  virtual const Place* exposed() const { return this; }

  const Type* type;
  /// Identifies the variable that holds the place, if nothing but a place with the same root can reach it.
  const void* root = nullptr;
  /// It holds the same value from now on, so reading may be put off.
  bool isImmutable = false;
  /// What is stored here is computed without fast-math rules.
  bool isPrecise = false;
  /// It is in the application's buffer, which may go on past its end.
  bool isInBuffer = false;
  /// How many places it is a part or a view of, one within another. An access may recurse through them all.
  u16 layers = 0;

protected:
  Place(const Place&) = default;
  ~Place() = default;
};

/// A place that can only be loaded and stored whole. An access to some components goes through those.
class WholePlace : public Place {
public:
  using Place::Place;

  void read(Context& context, Components components, std::span<Value> values) const final;
  void write(Context& context, Components components, Values values) const final;

protected:
  ~WholePlace() = default;
};

Value handleOf(Context& context, Values resource);

/// The type of `element`.
const Type* elementType(Context& context, const Type* type);

/// A matrix as row-major, whatever its orientation, and any other type as it is.
const Type* inRowOrder(const Unit& unit, const Type* type);

/// Gives the place, unless it has too many layers to take another.
const Place* requireShallow(Context& context, const Place* place);
/// A field of the place's own record. It may be a bit-field.
const Place* fieldOf(Context& context, const Place* place, u32 field);
/// Some components of a numeric place, as a place of `type`. The list must outlive the result.
const Place* swizzleOf(Context& context, const Place* place, const Type* type, Components components);
/// A value as an immutable place.
const Place* placeOf(Context& context, const Type* type, Values values);
/// A struct whose members are immutable places of their own. The list must outlive the result.
const Place* placeOfMembers(Context& context, const Type* type, std::span<const Place*> members);

void store(Context& context, const Place* place, Values values);
void markPrecise(Context& context, Values values);
/// The types differ at most in how they are stored. Long arrays are copied in a loop.
void copy(Context& context, const Place* destination, const Place* source);
/// An immutable place that holds what `place` holds now.
const Place* snapshot(Context& context, const Place* place);
/// An immutable view of a place that will not be written again.
const Place* freeze(Context& context, const Place* place);

/// Declares a variable whose contents are undefined.
const Place* makeLocal(Context& context, const Type* type, std::string_view name = {}, bool isPrecise = false);

} // namespace dxilc::lower
