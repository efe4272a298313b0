#pragma once

#include "base/diagnostics.h"

namespace dxilc {
class SourceManager;
}

namespace dxilc::driver {

/// A stretch of a file as it is stored, with no regard to #line. Lines and columns count from 1, and
/// the end is just past the last character. Within a macro, it is the macro's name where that is used.
struct TextRange {
  /// Empty if there is no range.
  std::string file;
  u32 line = 0;
  u32 column = 0;
  u32 endLine = 0;
  u32 endColumn = 0;
};

/// An edit that would mend a mistake. The range of an insertion ends where it starts.
struct TextFix {
  TextRange range;
  std::string replacement;
};

/// A diagnostic for a program to read.
struct Message {
  Severity severity = Severity::Error;
  std::string text;
  /// What follows -W for a warning, or the name of a rule of the validator. May be empty.
  std::string code;
  /// Empty, with line and column 0, if it has no place.
  std::string file;
  u32 line = 0;
  u32 column = 0;
  /// What it is about, which is at least the token at that place.
  TextRange range;
  std::optional<TextFix> fix;
  /// With `Options::showsMessagesApart`: a warning or an error as it is printed, with its notes.
  std::string shown;
};

/// What the columns of a TextRange count.
enum class ColumnUnit : u8 { Bytes, Utf16 };

Message resolve(const Diagnostic& diagnostic, const SourceManager& sources, ColumnUnit unit = ColumnUnit::Bytes);

} // namespace dxilc::driver
