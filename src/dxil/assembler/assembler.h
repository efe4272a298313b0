#pragma once

#include "dxil/module/format_error.h"
#include "dxil/module/module.h"

namespace dxilc::dxil {

enum class DebugInfo : u8 {
  Keep,
  /// Leaves out locations, calls of llvm.dbg.*, sources and all that describes them.
  Drop
};

/// Reads LLVM 3.7's assembly language, and so undoes `printModule`. The `loc` of an instruction or a global is one more
/// than its offset in the text.
///
/// Throws FormatError. Each use of a value must state its type, but whether an opcode takes that type is left to the
/// validator.
Module parseAssembly(std::string_view text, DebugInfo debugInfo = DebugInfo::Keep);

} // namespace dxilc::dxil
