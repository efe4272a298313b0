#pragma once

#include "ir/value.h"

#include <optional>
#include <vector>

namespace dxilc::ir {

/// The value of IEEE bits of the given type.
double decodeFloat(Type type, u64 bits);
/// Rounds to the nearest number of the given type.
u64 encodeFloat(Type type, double value);

/// The interned constants of a module.
class Constants {
public:
  Constants();

  /// Keeps only as many bits as the type has.
  Value ofBits(Type type, u64 bits) { return intern({bits & lowBits(type.width()), type, false}); }
  Value ofFloat(Type type, double value) { return ofBits(type, encodeFloat(type, value)); }
  Value undef(Type type) { return intern({0, type, true}); }

  const Constant& operator[](Value value) const { return all_[value.index()]; }
  u32 size() const { return static_cast<u32>(all_.size()); }

  bool isUndef(Value value) const { return value.isConstant() && (*this)[value].isUndef; }
  /// The bits of a defined constant, or nothing for any other value.
  std::optional<u64> bitsOf(Value value) const {
    return value.isConstant() && !(*this)[value].isUndef ? std::optional((*this)[value].bits) : std::nullopt;
  }

private:
  Value intern(const Constant& constant);
  Value& slotFor(const Constant& constant);

  std::vector<Constant> all_;
  std::vector<Value> slots_;
};

} // namespace dxilc::ir
