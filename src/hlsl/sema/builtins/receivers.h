#pragma once

#include "hlsl/sema/types.h"

namespace dxilc::sema::builtins {

/// Groups of object types that have the same methods, as bits.
enum Receivers : u32 {
  Global = 1U << 0, ///< No object: a function.
  Linear = 1U << 1,
  Planar = 1U << 2,
  Volume = 1U << 3,
  Cube = 1U << 4,
  Multisampled = 1U << 5,
  RWMultisampled = 1U << 6,
  RWTexture = 1U << 7,
  Feedback = 1U << 8,
  Typed = 1U << 9,
  Raw = 1U << 10,
  RWRaw = 1U << 11,
  Structured = 1U << 12,
  RWStructured = 1U << 13,
  Appendable = 1U << 14,
  Consumable = 1U << 15,
  Heap = 1U << 16,
  Stream = 1U << 17,
  Patch = 1U << 18,
  Query = 1U << 19,
  Hit = 1U << 20,
  EmptyInput = 1U << 21,
  OneInput = 1U << 22,
  SharedInput = 1U << 23,
  Inputs = 1U << 24,
  Node = 1U << 25,
  EmptyNode = 1U << 26,
  Nodes = 1U << 27,
  Outputs = 1U << 28,
  Pointer = 1U << 29,
  Subpass = 1U << 30,
  SubpassSamples = 1U << 31,

  Addressed = Linear | Planar | Volume,
  Comparable = Linear | Planar | Cube,
  Mipped = Addressed | Cube
};

/// What signatures need to know about an object type.
struct Receiver {
  u32 group = 0;
  /// Of one layer. A buffer has one.
  u8 axes = 1;
  bool isArrayed = false;
  /// It has a sampler of its own, so its methods take none.
  bool isCombined = false;

  u32 coordinates() const { return axes + isArrayed; }
  /// How many numbers GetDimensions gives for the size.
  u32 sizes() const { return coordinates() - (group == Cube); }
};

Receiver receiverOf(ObjectKind kind);

/// Whether its subscripts may be assigned to.
bool isWritable(ObjectKind kind);

} // namespace dxilc::sema::builtins
