#pragma once

#include "generator/program.h"

namespace dxilc::generator {

/// Which compiler must be able to compile a program correctly. docs/testing.md has the faults of the other two.
/// Only programs for dxilc have enums, bit-fields, methods and textures.
/// Those for its SPIR-V leave out what Vulkan lays out otherwise than Direct3D.
enum class Dialect : u8 { Dxilc, Vulkan, Dxc, Clang };

constexpr bool isOurs(Dialect dialect) { return dialect <= Dialect::Vulkan; }

/// `flags` are those of an operation.
bool hasOperation(Dialect dialect, u32 flags, const Type& result);
bool fitsBuffer(Dialect dialect, const Type& type);
bool fitsConstantBuffer(Dialect dialect, const Type& type);
/// Of a vector or a matrix.
bool takesSubscript(Dialect dialect, const Node& numeric);
/// Whether the place may be assigned, or be an `out` argument.
bool writesWhole(Dialect dialect, const Node& place, const Program& program);
bool passesArguments(Dialect dialect, const Node& call, const Program& program);

} // namespace dxilc::generator
