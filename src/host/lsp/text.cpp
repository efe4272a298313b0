#include "host/lsp/text.h"

#include <algorithm>

namespace dxilc::lsp {
namespace {

/// How many units the character that starts with this byte takes. The bytes that go on with it take none.
u32 unitsOf(char c, Encoding encoding) {
  const auto byte = static_cast<u8>(c);
  return encoding == Encoding::Utf8 || byte < 0x80 ? 1 : byte < 0xC0 ? 0 : byte < 0xF0 ? 1 : 2;
}

} // namespace

Text::Text(std::string bytes) : bytes_(std::move(bytes)) {
  for (u32 at = 0; at < bytes_.size(); ++at) {
    if (bytes_[at] > '\r')
      continue;
    if (bytes_[at] == '\n')
      startsAfterFeeds_.push_back(at + 1);
    if (bytes_[at] == '\n' || (bytes_[at] == '\r' && bytes_[at + 1] != '\n'))
      lineStarts_.push_back(at + 1);
  }
}

u32 Text::endOfLine(u32 offset) const {
  return static_cast<u32>(std::min(bytes_.find_first_of("\r\n", offset), bytes_.size()));
}

u32 Text::offsetOf(Position position, Encoding encoding) const {
  if (position.line >= lineStarts_.size())
    return static_cast<u32>(bytes_.size());
  u32 at = lineStarts_[position.line];
  const u32 end = endOfLine(at);
  for (u32 units = 0; at < end && (units < position.character || unitsOf(bytes_[at], encoding) == 0); ++at)
    units += unitsOf(bytes_[at], encoding);
  return at;
}

Position Text::positionOf(u32 offset, Encoding encoding) const {
  offset = std::min(offset, static_cast<u32>(bytes_.size()));
  Position position{static_cast<u32>(std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin() - 1)};
  for (u32 at = lineStarts_[position.line]; at < offset; ++at)
    position.character += unitsOf(bytes_[at], encoding);
  return position;
}

u32 Text::offsetOfColumn(u32 line, u32 column) const {
  const std::vector<u32>& starts = startsAfterFeeds_.size() > 1 ? startsAfterFeeds_ : lineStarts_;
  const auto size = static_cast<u32>(bytes_.size());
  return line - 1 < starts.size() ? std::min(starts[line - 1] + column - 1, size) : size;
}

} // namespace dxilc::lsp
