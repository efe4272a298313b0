#pragma once

#include "import/dxil/context.h"

namespace dxilc::dxil_import {

/// Appends the code of a function that has no parameters, with each of its calls expanded in place.
void expandFunction(Context& context, ValueId function);

} // namespace dxilc::dxil_import
