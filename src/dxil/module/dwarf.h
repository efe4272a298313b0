#pragma once

#include "base/integers.h"

// DWARF's numbers, as LLVM's debug information uses them.

namespace dxilc::dxil::dwarf {

/// The kinds of things.
constexpr u64 arrayType = 0x01, classType = 0x02, enumerationType = 0x04, member = 0x0D, structureType = 0x13,
              typeDefinition = 0x16, inheritance = 0x1C, baseType = 0x24, constType = 0x26, templateValue = 0x30,
              autoVariable = 0x100, argumentVariable = 0x101;
/// The encodings of basic types.
constexpr u64 boolean = 2, floatingPoint = 4, signedInteger = 5, signedCharacter = 6;
/// The operations of an expression. The second names an offset and a size.
constexpr u64 dereference = 0x06, bitPiece = 0x9D;
constexpr u64 staticMemberFlag = 1 << 12;

} // namespace dxilc::dxil::dwarf
