#pragma once

// Where Direct3D's ABI follows an accident of DXC's, since applications can see it. Each has a snapshot,
// tests/snapshots/habits/*.hlsl. The order of implicit registers is in dxc_binding_order.h, and the layout of types in
// sema/dxc_layout.h.

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d::dxc {

/// The last register of a variable in $Globals is its row, even if it is no `c` register.
std::optional<u32> rowInGlobals(const sema::Variable& variable);

/// Whether a buffer's row counts as minimum precision after a variable of this type. An array changes nothing, a struct
/// has full precision whatever it holds, and a matrix of bools has minimum precision.
bool endsInMinPrecision(const Type* type, bool wasMinPrecision);

/// Load<T> takes a matrix that is not in an aggregate as row-major, whatever its orientation.
const Type* typeOfRawLoad(const Unit& unit, const Type* type);

/// -exports offers a graphics or compute shader both as an entry point and, mangled, as a function.
bool isAlsoPlainFunction(const Unit& unit, const sema::Function& shader);

/// An export is listed where it is defined or, if that is earlier, where another export calls it.
void sortByFirstMention(const sema::Program& program, std::vector<const sema::Function*>& functions);

} // namespace dxilc::lower::d3d::dxc
