#pragma once

#include "generator/types.h"

#include <span>
#include <string_view>

namespace dxilc::generator {

constexpr u32 waveSize = 4;

/// Thrown for a program whose result the language does not define.
struct Undefined {
  const char* reason;
};

/// A set of scalar types.
using Domain = u32;
constexpr Domain domainOf(Scalar type) { return 1U << static_cast<u8>(type); }

struct Operands {
  /// Unsigned, so that arithmetic on them wraps.
  u64 a, b, c;
  Scalar type;

  u32 width() const { return 8 * bytesOf(type); }
  u64 whole(i64 number) const { return isFloat(type) ? number * quarters : number; }
  bool less(u64 x, u64 y) const { return isUnsigned(type) ? x < y : static_cast<i64>(x) < static_cast<i64>(y); }
  u64 min(u64 x, u64 y) const { return less(x, y) ? x : y; }
  u64 max(u64 x, u64 y) const { return less(x, y) ? y : x; }
};

/// What the active lanes of one wave hold, in order.
struct WaveOperands {
  std::span<const u64> values;
  /// Indexes `values`.
  size_t self;
  /// A bit for each active lane.
  u32 mask;
  Scalar type;
};

/// Works on each component by itself.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields are in the order that the tables read best in.
template <class Input> struct BasicOperation {
  enum Flag : u8 {
    GivesBool = 1,
    GivesUint = 2,
    /// It may overflow a signed type, which dxilc defines and other compilers do not.
    Overflows = 4,
    /// It is undefined for some operands, or its result is out of range.
    Partial = 8,
    NotInClang = 16,
    ScalarOnly = 32,
    /// Another compiler gets it wrong for vectors or matrices.
    ScalarOnlyInOthers = 64,
    NotInDxc = 128,
  };

  bool has(Flag flag) const { return (flags & flag) != 0; }
  Scalar resultFor(Scalar operand) const {
    return has(GivesBool) ? Scalar::Bool : has(GivesUint) ? Scalar::Uint : operand;
  }

  /// As in Node::text. `$T` is the type of the operands.
  std::string_view text;
  Domain domain;
  u64 (*apply)(const Input&);
  u32 flags = 0;
};

using Operation = BasicOperation<Operands>;
using WaveOperation = BasicOperation<WaveOperands>;

std::span<const Operation> operations();
std::span<const WaveOperation> waveOperations();
/// The operation that is written `($0 SYMBOL $1)`.
const Operation& infix(std::string_view symbol);
/// The first whose text starts with the name.
const Operation& operationNamed(std::string_view name);
const WaveOperation& waveOperationNamed(std::string_view name);

/// Brings the result of floating-point arithmetic back within `largestFloat`.
u64 clampFloat(u64 number);

} // namespace dxilc::generator
