#pragma once

#include "hlsl/lower/core/builtins/call.h"

namespace dxilc::lower::builtins {

/// Where ResRet keeps the status of an access.
constexpr u32 statusField = 4;

/// Appends `values`, and then undefs until there are `count` more operands.
void appendPadded(Context& context, Operands& operands, Values values, u32 count, ir::Type type);

struct TexelAddress {
  Values coordinates;
  /// The mip level or the sample. No value where the resource has neither.
  Value level;
  Values offsets;
};

/// An element of a texture or typed buffer. `resource` is the slots of an `object`. With `status`, each load sets it.
const Place* texelAt(Context& context, const Type* object, Values resource, const TexelAddress& address,
                     Value* status = nullptr);

} // namespace dxilc::lower::builtins
