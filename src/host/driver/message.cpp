#include "host/driver/message.h"

#include "base/source_manager.h"

namespace dxilc::driver {
namespace {

TextRange textRangeOf(const SourceExtent& extent) {
  const auto& [start, end] = extent;
  return {start.file->path, start.lineInFile, start.column, end.lineInFile, end.column};
}

std::optional<TextFix> textFixOf(const Fix& fix, const SourceManager& sources) {
  // An edit of a macro would change all of its uses.
  if (isInExpansion(sources.placeOf(fix.range.first)) || isInExpansion(sources.placeOf(fix.range.last)))
    return std::nullopt;
  SourceExtent extent = sources.extentOf(fix.range.first, fix.range);
  if (fix.appends)
    extent.start = extent.end;
  return TextFix{textRangeOf(extent), fix.text};
}

} // namespace

Message resolve(const Diagnostic& diagnostic, const SourceManager& sources) {
  Message message{diagnostic.severity, diagnostic.message, std::string(optionNameOf(diagnostic.group))};
  if (diagnostic.loc == SourceLoc::None)
    return message;
  const SourcePosition place = sources.positionOf(diagnostic.loc);
  message.file = place.name;
  message.line = place.line;
  message.column = place.column;
  message.range = textRangeOf(sources.extentOf(diagnostic.loc, diagnostic.range));
  if (diagnostic.fix)
    message.fix = textFixOf(*diagnostic.fix, sources);
  return message;
}

} // namespace dxilc::driver
