#pragma once

#include "base/integers.h"

#include <string_view>

namespace dxilc::sema {

/// A built-in function, method or subscript.
enum class Builtin : u16 {
#define FUNCTION(enumerator, ...) enumerator,
#define METHOD(enumerator, ...) enumerator,
#define OVERLOAD(...)
#include "sema/builtins/builtins.def"
#undef FUNCTION
#undef METHOD
#undef OVERLOAD
  Count
};

/// The name that a user calls it by.
std::string_view nameOf(Builtin builtin);

} // namespace dxilc::sema
