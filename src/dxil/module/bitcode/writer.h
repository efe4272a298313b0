#pragma once

#include "dxil/module/bitcode/bit_writer.h"
#include "dxil/module/bitcode/numbering.h"

namespace dxilc::dxil::bitcode {

/// The abbreviations of BLOCKINFO, which are those that DXC defines.
struct SharedAbbreviations {
  static constexpr u32 forSymbols = 4, forConstants = 4, forFunctions = 8;

  Abbreviation symbol8, symbol7, symbol6, blockSymbol6;
  Abbreviation setType, integer, constantCast, null;
  Abbreviation load, binary, binaryWithFlags, cast, retVoid, retValue, unreachable, gep;
};

/// The state of writing one module.
struct Writer {
  const Module& module;
  Numbering numbers;
  BitWriter out;
  SharedAbbreviations shared;

  /// The width of a field that holds any type's number.
  u32 typeWidth() const { return static_cast<u32>(std::bit_width(numbers.types.size())); }
};

enum class ConstantScope : u8 { Module, Function };

void writeConstants(Writer& writer, std::span<const ValueId> constants, ConstantScope scope);
void writeSymbol(Writer& writer, u32 code, u32 number, std::string_view name);
void writeFunction(Writer& writer, u32 index);

} // namespace dxilc::dxil::bitcode
