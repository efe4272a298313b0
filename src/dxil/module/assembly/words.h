#pragma once

// The words of LLVM 3.7's assembly language, which the printer and the assembler share.

#include "dxil/module/debug_info.h"

namespace dxilc::dxil::assembly {

struct Word {
  u64 value;
  std::string_view text;
};
using Words = std::span<const Word>;

/// Empty if there is no word for the value.
std::string_view spellingOf(Words words, u64 value);
template <class Enum> std::string_view spellingOf(Words words, Enum value) {
  return spellingOf(words, static_cast<u64>(value));
}

extern const Words linkages, visibilities, dllStorages, callingConventions;
extern const Words attributeKinds;
extern const Words floatPredicates, integerPredicates, atomicOps, orderings;
/// The bits of `flag` that stand right after the opcode. A word that implies others comes before them.
Words flagsOf(Opcode opcode);

constexpr u64 baseTypeTag = 0x24, templateValueTag = 0x30, argumentTag = 0x101;

/// The DWARF constants that HLSL compilers write in fields of that format. Any other is a number, which LLVM also
/// reads.
Words constantsOf(DebugFormat format);
/// The words for a node's flags. One that implies others comes before them.
extern const Words debugFlags;
extern const Words expressionOps;
u32 argumentCountOfExpressionOp(u64 op);

} // namespace dxilc::dxil::assembly
