#pragma once

#include "ir/module.h"

#include <string>

namespace dxilc::ir {

/// Checks the rules of function.h and the types of all operands. Describes the first fault, or gives an empty string.
std::string verify(const Module& module, const Function& function);

} // namespace dxilc::ir
