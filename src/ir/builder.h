#pragma once

#include "ir/module.h"
#include "ir/regions.h"

#include <initializer_list>

namespace dxilc::ir {

/// Appends instructions to a body, and folds those whose operands are constants. Where nothing can reach, as after
/// an exit or in the other arm of a constant branch, it appends nothing and gives undef.
class Builder : public RegionBuilder {
public:
  using RegionBuilder::RegionBuilder;

  Value constant(Type type, u64 bits) { return constants().ofBits(type, bits); }
  Value floating(Type type, double value) { return constants().ofFloat(type, value); }
  Value int32(u32 value) { return constant(Scalar::I32, value); }
  Value int8(u8 value) { return constant(Scalar::I8, value); }
  Value boolean(bool value) { return constant(Scalar::Bool, value); }
  Value zero(Type type) { return constant(type, 0); }
  Value undef(Type type) { return constants().undef(type); }

  Value binary(Op op, Value left, Value right) { return make(op, typeOf(left), 0, {left, right}); }
  Value compare(Predicate predicate, Value left, Value right);
  Value select(Value condition, Value ifTrue, Value ifFalse);
  /// Gives the value itself if it has the type already.
  Value cast(Op op, Value value, Type type) { return typeOf(value) == type ? value : make(op, type, 0, {value}); }
  Value extract(Value tuple, u32 position, Type type) { return make(Op::Extract, type, position, {tuple}); }

  /// A DXIL operation, with DXIL's operands after the opcode. The overload is Void for one that has none.
  Value dxil(Op op, Type overload, Values operands);
  Value dxil(Op op, Type overload, std::initializer_list<Value> operands = {}) {
    return dxil(op, overload, Values(operands));
  }
  Value handle(Value resource, Value index) { return make(Op::Handle, Scalar::Handle, 0, {resource, index}); }
  Value call(FunctionId callee, Values arguments);

  /// Adds a Local object to the module, and declares it here.
  ObjectId declare(const Object& object);
  /// These two are for flat objects.
  Value load(ObjectId object, Value index);
  void store(ObjectId object, Value index, Value value);
  void markPrecise(Value value) { make(Op::Precise, {}, 0, {value}); }

  /// Any instruction but control flow. See core_ops.def.
  Value make(Op op, Type type, u32 immediate, Values operands);
  Value make(Op op, Type type, u32 immediate, std::initializer_list<Value> operands) {
    return make(op, type, immediate, Values(operands));
  }

  /// The first half of `make`: the result, if constant or undefined operands settle it.
  Value fold(Op op, Type type, u32 immediate, Values operands);

private:
  Value foldUndefined(Op op, Type type, u32 immediate, Values operands);
};

} // namespace dxilc::ir
