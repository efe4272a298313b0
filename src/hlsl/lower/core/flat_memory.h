#pragma once

// Variables as the IR's flat objects. There is one object for each leaf field, so an array of structs becomes a
// struct of arrays, and matrices are in row order whatever their orientation.

#include "hlsl/lower/core/place.h"

namespace dxilc::lower {

/// A local with an object for each component of its vectors, or null if that would not pay. An index into an array of
/// vectors can then mean fewer places, and a driver keeps the array in registers at a fraction of the cost.
const Place* makeSplitLocal(Context& context, const sema::Variable& variable);

/// A local that holds a static variable. It has no root, since any function may name it.
const Place* makeStaticLocal(Context& context, const sema::Variable& variable);

const Place* makeGroupshared(Context& context, const Type* type, std::string_view name);

/// A variable that outlives the function. It starts with the given constants, or with zeros if there are none.
const Place* makeStatic(Context& context, const Type* type, std::string_view name, Values initial);

/// A run of scalars in a Groupshared object.
struct SharedNumbers {
  ir::ObjectId object;
  /// The index of the first.
  Value start;
};
/// Where an array of scalars or vectors lies, if it is groupshared.
std::optional<SharedNumbers> sharedNumbersOf(Context& context, const Place* array);

/// An atomic operation on a scalar of any object. Gives the old value.
Value atomicOn(Context& context, ir::ObjectId object, Values path, const Atomic& operation);

/// Whether all are constants, and none is undefined.
bool areConstants(const Context& context, Values values);

/// An immutable place that can be indexed at run time: a constant table if possible, or else a local.
const Place* putInMemory(Context& context, const Type* type, Values values, std::string_view name = {});

/// The constant tables of a module. Equal ones are made once.
class ConstantTables {
public:
  const Place* intern(Context& context, const Type* type, Values values, std::string_view name);

private:
  struct Table {
    Values values;
    const Place* place = nullptr;
  };

  HashMap<u64, Table> byHash_;
};

} // namespace dxilc::lower
