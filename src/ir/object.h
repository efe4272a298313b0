#pragma once

#include "base/source_location.h"
#include "ir/value.h"

#include <string_view>

namespace dxilc::ir {

enum class Storage : u8 {
  /// Of one function. Each has a Declare that dominates its uses.
  Local,
  /// Of one invocation, shared by a library's functions. Elsewhere a static variable is a Local of the entry point.
  Static,
  /// Never written.
  Constant,
  Groupshared,
  /// The caller's memory.
  Parameter,
  /// Memory whose address a DXIL operation gives. The path of a node record starts with its handle and its index.
  MeshPayload,
  NodeRecord
};

/// A type in memory whose LLVM shape others see: a payload, a node record, a parameter of an exported function.
struct RecordType {
  enum Kind : u8 { Leaf, Array, Struct };
  Kind kind;
  Type leaf;
  u32 count = 0;
  /// The fields of a struct, or the one element type of an array.
  std::span<const RecordType* const> members;
  /// The LLVM name of a struct.
  std::string_view name;
};

/// A root of memory accesses. Nearly all are flat: `count` scalars of one type, with a path of one index.
/// A flat Local whose indices all become constants is promoted to SSA values, so front ends use one for any variable.
struct Object {
  Storage storage;
  Type element;
  u32 count = 1;
  /// If set, the object is not flat, and a path is the indices of a GEP after its leading zero, down to a scalar.
  const RecordType* record = nullptr;
  /// Of a Constant or Static: one constant for each scalar, or none for all zeros.
  Values initializer;
  std::string_view name;
  SourceLoc loc = SourceLoc::None;
  /// The source declares it within an array, though perhaps of one element.
  bool isInArray = false;
  /// Of Groupshared memory: it is `static`, so other libraries may have their own of that name.
  bool isPrivate = false;
  /// Its scalars are ranges of resources. Past its end there is none, where other objects give zero.
  bool holdsRanges = false;
};

} // namespace dxilc::ir
