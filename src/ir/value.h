#pragma once

#include "ir/type.h"

#include <span>

namespace dxilc::ir {

enum class ObjectId : u32 { None = ~0U };
enum class FunctionId : u32 { None = ~0U };
/// One of the Declarations of a module for Vulkan.
enum class Declared : u32 { None };

/// An operand: the result of an instruction of the same function, or a constant of the module. Constants are
/// interned, so equal ones compare equal. An operand of a call or of a DXIL operation may also name a whole object,
/// such as a ray payload. Nothing else can hold an address.
class Value {
public:
  /// No value.
  constexpr Value() = default;
  static constexpr Value ofInst(u32 index) { return Value(index); }
  static constexpr Value ofConstant(u32 index) { return Value(constantTag | index); }
  static constexpr Value ofObject(ObjectId object) { return Value(objectTag | static_cast<u32>(object)); }

  constexpr explicit operator bool() const { return bits_ != tagMask; }
  constexpr bool isInst() const { return (bits_ & tagMask) == 0; }
  /// True for undef as well.
  constexpr bool isConstant() const { return (bits_ & tagMask) == constantTag; }
  constexpr bool isObject() const { return (bits_ & tagMask) == objectTag; }
  constexpr u32 index() const { return bits_ & ~tagMask; }
  constexpr u32 bits() const { return bits_; }

  friend constexpr bool operator==(Value, Value) = default;

private:
  static constexpr u32 constantTag = 1U << 30, objectTag = 2U << 30, tagMask = 3U << 30;
  constexpr explicit Value(u32 bits) : bits_(bits) {}

  u32 bits_ = tagMask;
};

using Values = std::span<const Value>;

struct Constant {
  /// Zero-extended integer bits, or the IEEE bits of the type's own width. A vector constant is a splat.
  u64 bits;
  Type type;
  bool isUndef;
};

} // namespace dxilc::ir
