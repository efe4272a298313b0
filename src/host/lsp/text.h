#pragma once

#include "base/integers.h"

#include <string>
#include <vector>

namespace dxilc::lsp {

/// What the protocol's columns count.
enum class Encoding : u8 { Utf16, Utf8 };

/// Both count from 0.
struct Position {
  u32 line = 0;
  u32 character = 0;
};

/// The contents of a file, with the protocol's lines, which end at LF, CR or both. Places past an end mean that end.
class Text {
public:
  explicit Text(std::string bytes);

  const std::string& bytes() const { return bytes_; }
  u32 offsetOf(Position position, Encoding encoding) const;
  Position positionOf(u32 offset, Encoding encoding) const;
  /// Takes the compiler's numbers, which count from 1, and in which a lone CR seldom ends a line.
  u32 offsetOfColumn(u32 line, u32 column) const;
  /// Where the line that holds the offset ends, before its line break.
  u32 endOfLine(u32 offset) const;

private:
  std::string bytes_;
  std::vector<u32> lineStarts_{0};
  std::vector<u32> startsAfterFeeds_{0};
};

} // namespace dxilc::lsp
