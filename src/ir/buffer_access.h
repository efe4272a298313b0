#pragma once

// Which DXIL operation reaches a buffer, and with which operands, for every front end.

#include "ir/builder.h"

#include <array>

namespace dxilc::ir {

/// One operation moves this many values at most. A load's status follows them.
inline constexpr u32 bufferAccessWidth = 4;

/// Before shader model 6.3, a 64-bit number moves as two i32.
inline bool movesWideNumbers(const Target& target) { return target.shaderModel.atLeast(6, 3); }

/// A place in a buffer.
struct BufferAccess {
  Value handle;
  /// An element and a byte in it. A buffer that needs only one has undef for the second.
  std::array<Value, 2> coordinates;
  /// In bytes. Zero for a typed buffer, which moves whole texels.
  u32 alignment = 0;

  /// Gives a tuple, whose first `count` values hold.
  Value load(Builder& builder, Type scalar, u32 count) const;
  void store(Builder& builder, Values values) const;
};

/// Changes an element of a buffer or texture, and gives its old value. With an expected value it is a
/// compare-and-exchange. There are three coordinates at most.
Value resourceAtomic(Builder& builder, Value handle, Values coordinates, ops::AtomicOp op, Value value, Value expected);

} // namespace dxilc::ir
