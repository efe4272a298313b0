#include "host/driver/message.h"

#include "base/source_manager.h"

namespace dxilc::driver {
namespace {

u32 columnOf(const SourcePosition& position, ColumnUnit unit) {
  if (unit == ColumnUnit::Bytes)
    return position.column;
  u32 column = 1;
  for (const u8 byte : position.lineText.substr(0, position.column - 1))
    column += ((byte & 0xC0) != 0x80) + (byte >= 0xF0);
  return column;
}

TextRange textRangeOf(const SourceExtent& extent, ColumnUnit unit) {
  const auto& [start, end] = extent;
  return {start.file->path, start.lineInFile, columnOf(start, unit), end.lineInFile, columnOf(end, unit)};
}

std::optional<TextFix> textFixOf(const Fix& fix, const SourceManager& sources, ColumnUnit unit) {
  // An edit of a macro would change all of its uses.
  if (isInExpansion(sources.placeOf(fix.range.first)) || isInExpansion(sources.placeOf(fix.range.last)))
    return std::nullopt;
  SourceExtent extent = sources.extentOf(fix.range.first, fix.range);
  if (fix.appends)
    extent.start = extent.end;
  return TextFix{textRangeOf(extent, unit), fix.text};
}

} // namespace

Message resolve(const Diagnostic& diagnostic, const SourceManager& sources, ColumnUnit unit) {
  Message message{diagnostic.severity, diagnostic.message, std::string(optionNameOf(diagnostic.group))};
  if (diagnostic.loc == SourceLoc::None)
    return message;
  const SourcePosition place = sources.positionOf(diagnostic.loc);
  message.file = place.name;
  message.line = place.line;
  message.column = place.column;
  message.range = textRangeOf(sources.extentOf(diagnostic.loc, diagnostic.range), unit);
  if (diagnostic.fix)
    message.fix = textFixOf(*diagnostic.fix, sources, unit);
  return message;
}

} // namespace dxilc::driver
