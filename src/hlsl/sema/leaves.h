#pragma once

#include "base/small_vector.h"
#include "hlsl/sema/types.h"

namespace dxilc::sema {

/// Walks the leaves of a type in runs: a numeric type or an object, or an array of one, is a single run.
class LeafCursor {
public:
  explicit LeafCursor(const Type* type) {
    enter(type);
    settle();
  }

  bool atEnd() const { return remaining_ == 0; }
  /// The numeric type or object that the current leaf is part of.
  const Type* type() const { return type_; }
  /// The leaves left in this run.
  u64 remaining() const { return remaining_; }

  void skip(u64 count);

private:
  struct Frame {
    const Type* type;
    u32 next;
  };

  void enter(const Type* type);
  void settle();

  SmallVector<Frame, 8> frames_;
  const Type* type_ = nullptr;
  u64 remaining_ = 0;
};

} // namespace dxilc::sema
