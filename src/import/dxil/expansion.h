#pragma once

#include "import/dxil/context.h"

namespace dxilc::dxil_import {

/// Appends the code of a function that has no parameters, with each of its calls expanded in place. To a debugger,
/// a constructor is a call at the start of the entry point.
void expandFunction(Context& context, ValueId function, bool isEntry);

} // namespace dxilc::dxil_import
