#pragma once

#include "lower/place.h"

namespace dxilc::lower {

/// The slots of an expression's value. Afterwards the builder's location is what it was before.
Values evaluate(Context& context, const sema::Expr* expr);
/// The place that an expression names, or an immutable one that holds its value. The place of a ConvertedArgument
/// has the parameter's type, and converts what is loaded and stored.
const Place* locate(Context& context, const sema::Expr* expr);

} // namespace dxilc::lower
