#pragma once

#include "base/integers.h"

#include <string_view>

namespace dxilc::sema {

struct BuiltinCallExpr;

/// A built-in function, method or subscript.
enum class Builtin : u16 {
#define FUNCTION(enumerator, ...) enumerator,
#define METHOD(enumerator, ...) enumerator,
#define OVERLOAD(...)
#include "hlsl/sema/builtins/builtins.def"
#undef FUNCTION
#undef METHOD
#undef OVERLOAD
  Count
};

/// The name that a user calls it by.
std::string_view nameOf(Builtin builtin);

/// Whether it came with shader model 6.10.
constexpr bool isPreview(Builtin builtin) {
  return builtin >= Builtin::GetGroupWaveIndex && builtin <= Builtin::AccumulateVector;
}

/// Whether it reads its operands in the other lanes of a quad, even in those that a branch has left out.
bool takesDerivatives(Builtin builtin);

/// What the arguments of a call are.
struct ArgumentRoles {
  /// Whether the first is the object of a method.
  bool hasObject = false;
  /// A bit for each `out` or `inout` argument.
  u32 outputs = 0;
  /// A bit for each one that is used where it is: the target of an atomic, or a struct that DXIL takes by address.
  u32 references = 0;
};

ArgumentRoles rolesOf(const BuiltinCallExpr& call);

} // namespace dxilc::sema
