#pragma once

#include "ir/module.h"

#include <string>

namespace dxilc::ir {

std::string print(const Module& module, const Function& function);

} // namespace dxilc::ir
