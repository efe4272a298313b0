#pragma once

// Built-ins as users read them: in HLSL, and not in the notation of builtins.def.

#include "hlsl/sema/builtins/builtins.h"

namespace dxilc::sema {

struct OverloadDescription {
  /// `float4 Load(int3 locationAndLevel, [int2 offset], [out uint status])`. Brackets mark what may be left out.
  std::string declaration;
  /// The text of each parameter, as it stands in the declaration.
  std::vector<std::string> parameters;
  /// What its letters stand for, such as "T is a scalar, vector or matrix of numbers". May be empty.
  std::string legend;
};

/// The first overload of a set. `object` is null for a function.
OverloadDescription describeOverload(BuiltinSet set, const Type* object);
/// All of them, in the order in which they are tried.
std::vector<OverloadDescription> describeOverloads(BuiltinSet set, const Type* object);

} // namespace dxilc::sema
