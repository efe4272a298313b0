#pragma once

#include "base/diagnostics.h"
#include "base/source_manager.h"

#include <span>

namespace dxilc {

enum class DiagnosticFormat : u8 {
  /// file:line:column:
  Clang,
  /// file(line,column):
  Msvc,
  /// file +line:column:
  Vi,
  /// JSON, which the driver writes in place of this printer.
  Sarif
};

struct DiagnosticStyle {
  DiagnosticFormat format = DiagnosticFormat::Clang;
  bool color = false;
  bool showSource = true;
  bool showColumn = true;
  bool showOption = true;

  bool operator==(const DiagnosticStyle&) const = default;
};

/// Gives each message with its place, its source line, a caret, and the includes and macros that led there.
std::string printDiagnostics(std::span<const Diagnostic> diagnostics, const SourceManager& sources,
                             const SymbolTable& symbols, const DiagnosticStyle& style);

} // namespace dxilc
