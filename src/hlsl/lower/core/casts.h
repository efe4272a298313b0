#pragma once

// Expressions that convert or rearrange values.

#include "hlsl/lower/core/expressions.h"

namespace dxilc::lower {

Operand lowerCast(Context& context, const sema::CastExpr& cast, Use use);
Operand lowerConstruct(Context& context, const sema::ConstructExpr& construct);
const Place* lowerConvertedArgument(Context& context, const sema::ConvertedArgumentExpr& argument);

/// An immutable place with zero in every numeric leaf. Its objects are undefined.
const Place* zerosOf(Context& context, const Type* type);

} // namespace dxilc::lower
