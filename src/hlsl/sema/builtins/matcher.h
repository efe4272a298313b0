#pragma once

#include "hlsl/sema/builtins/table.h"

namespace dxilc::sema::builtins {

/// Why an overload does not fit a call.
struct Mismatch {
  /// Struct is an Argument that had to be a struct.
  enum Kind : u8 { None, Count, Argument, Struct };
  Kind kind = None;
  u32 argument = 0;
};

/// Fits a call to one overload, and fills `match` if it does.
Mismatch matchOverload(const BuiltinContext& context, const BuiltinRequest& request, const Overload& overload,
                       BuiltinMatch& match);

/// The rules that signatures do not express. Gives what is wrong with a call that fits one, or an empty string.
std::string checkConstraints(const BuiltinContext& context, const BuiltinRequest& request, const BuiltinMatch& match);

} // namespace dxilc::sema::builtins
