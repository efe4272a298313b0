#pragma once

// What the text alone says of a place in it.

#include "base/integers.h"

#include <string>
#include <vector>

namespace dxilc::index {

/// The identifier that stands in for the word at the cursor.
constexpr std::string_view cursorWord = "__dxilc_cursor";

struct Cursor {
  enum class Place : u8 { CommentOrLiteral, Code, DirectiveName, Directive };

  /// A name and a `(` that is not closed before the cursor.
  struct Call {
    u32 nameBegin;
    u32 nameEnd;
    /// How many commas have followed.
    u32 argument = 0;
  };

  Place place = Place::CommentOrLiteral;
  u32 offset = 0;
  u32 wordBegin = 0;
  u32 wordEnd = 0;
  /// Those of the statement at hand, outermost first.
  std::vector<Call> calls;
};

Cursor locateCursor(std::string_view text, u32 offset);

/// The text with `cursorWord` at the cursor. The names of the open calls are gone, so that no macro can swallow it.
std::string markCursor(std::string_view text, const Cursor& cursor);

} // namespace dxilc::index
