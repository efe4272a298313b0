#pragma once

// The functions of a library that are called, and not expanded. They take and give values as DXC's do, so that
// libraries of both compilers link.

#include "hlsl/lower/core/expressions.h"

namespace dxilc::lower::d3d {

/// Whether all of its parameters and its result have a form that another library can pass.
bool isExportable(const sema::Function& function);
/// Whether a function that has a body stays a call: it is [noinline], and DXIL can pass what it takes and gives.
bool isOutlined(const sema::Function& function);

/// Adds a function with no body to the module. `name` is not mangled.
ir::FunctionId declareFunction(const Unit& unit, const sema::Function& function, std::string_view name);
void defineFunction(const Unit& unit, const sema::Function& function, ir::FunctionId id);
/// The arguments are as `expand` takes them.
Operand emitCall(Context& context, const sema::Function& function, std::span<const Operand> arguments);

} // namespace dxilc::lower::d3d
