#pragma once

// The symbols of DXC's libraries, which follow Microsoft's C++ ABI. Runtimes and linkers match them by name.

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// These live as long as the module. `name` replaces the function's own, unless it is empty.
std::string_view mangledName(const Unit& unit, const sema::Function& function, std::string_view name = {});
std::string_view mangledName(const Unit& unit, const sema::Variable& global);

} // namespace dxilc::lower::d3d
