#pragma once

#include "dxil/module/format_error.h"
#include "dxil/module/module.h"

namespace dxilc::dxil {

enum class FunctionBodies : u8 { Keep, Drop };

/// Writes LLVM 3.7 bitcode, a multiple of four bytes long. Types, constants and metadata that nothing reaches are left
/// out. So one module gives both the program and, with other named metadata and no bodies, the STAT part.
std::vector<u8> writeBitcode(const Module& module, FunctionBodies bodies = FunctionBodies::Keep);

/// Whether it starts as bitcode does.
bool isBitcode(std::span<const u8> file);

/// Throws FormatError, with offsets that count from `fileOffset`. Refuses only what a Module cannot hold: a type
/// mismatch between operands is left for the validator.
Module readBitcode(std::span<const u8> bitcode, size_t fileOffset = 0);

} // namespace dxilc::dxil
