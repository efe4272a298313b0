#include "base/source_manager.h"

#include <algorithm>

namespace dxilc {
namespace {

/// The last of `ranges` that starts at or before `loc`.
template <class Range> const Range& rangeHolding(const std::vector<Range>& ranges, SourceLoc loc) {
  const auto startsByLoc = [loc](const Range& range) { return range.start <= loc; };
  return *std::prev(std::partition_point(ranges.begin(), ranges.end(), startsByLoc));
}

u32 distanceFrom(SourceLoc start, SourceLoc loc) { return static_cast<u32>(loc) - static_cast<u32>(start); }

u32 offsetIn(const SourceSegment& segment, SourceLoc loc) {
  return std::min(segment.offset + distanceFrom(segment.start, loc), static_cast<u32>(segment.file->text.size()));
}

} // namespace

const SourceFile& SourceManager::addFile(std::string path, std::string text) {
  std::string storedPath = storedPathOf(path);
  files_.push_back({std::move(path), std::move(text), static_cast<u32>(files_.size()), std::move(storedPath)});
  return files_.back();
}

SourceLoc SourceManager::addExpansion(Symbol macro, SourceLoc definition, u32 size, SourceLoc site) {
  const SourceLoc start{std::exchange(nextExpansion_, nextExpansion_ + size)};
  expansions_.push_back({start, definition, site, macro, site});
  return start;
}

const MacroExpansion& SourceManager::expansionOf(SourceLoc loc) const { return rangeHolding(expansions_, loc); }

SourceLoc SourceManager::siteOf(SourceLoc loc) const {
  SourceLoc site = loc = placeOf(loc);
  while (isInExpansion(site))
    site = expansionOf(site).outerSite;
  // Chains of macros may be long, so each is walked once.
  while (isInExpansion(loc))
    loc = std::exchange(expansionOf(loc).outerSite, site);
  return site;
}

SourceLoc SourceManager::spellingOf(SourceLoc loc) const {
  if (!isInExpansion(loc))
    return loc;
  const MacroExpansion& expansion = expansionOf(loc);
  return SourceLoc{static_cast<u32>(expansion.definition) + distanceFrom(expansion.start, loc)};
}

SourcePosition SourceManager::positionOf(SourceLoc loc) const {
  loc = siteOf(loc);
  const SourceSegment& segment = rangeHolding(segments_, loc);
  return positionIn(segment, offsetIn(segment, loc));
}

SourcePosition SourceManager::endOfToken(SourceLoc loc) const {
  loc = siteOf(loc);
  const SourceSegment& segment = rangeHolding(segments_, loc);
  const char* text = segment.file->text.c_str();
  const char* start = text + offsetIn(segment, loc);
  const bool hasWidth = endOfToken_ && static_cast<u8>(*start) > ' ';
  return positionIn(segment, static_cast<u32>((hasWidth ? endOfToken_(start) : start) - text));
}

SourceExtent SourceManager::extentOf(SourceLoc loc, SourceRange range) const {
  SourceLoc first = siteOf(loc);
  SourceLoc last = first;
  const SourceSegment& home = rangeHolding(segments_, first);
  for (const SourceLoc end : {siteOf(range.first), siteOf(range.last)}) {
    if (end == SourceLoc::None)
      continue;
    const SourceSegment& segment = rangeHolding(segments_, end);
    if (segment.file == home.file && segment.includedAt == home.includedAt) {
      first = std::min(first, end);
      last = std::max(last, end);
    }
  }
  return {positionOf(first), endOfToken(last)};
}

SourcePosition SourceManager::positionIn(const SourceSegment& segment, u32 offset) const {
  const std::string_view text = segment.file->text;
  const u32 line = lineAt(*segment.file, offset);
  const std::vector<u32>& starts = lineStartsOf(*segment.file);
  const u32 lineStart = starts[line - 1];
  std::string_view lineText =
      text.substr(lineStart, (line < starts.size() ? starts[line] - 1 : text.size()) - lineStart);
  if (lineText.ends_with('\r'))
    lineText.remove_suffix(1);
  return {segment.name, line + segment.lineShift, offset - lineStart + 1, lineText, segment.includedAt, segment.file,
          line};
}

u32 SourceManager::lineAt(const SourceFile& file, u32 offset) const {
  const std::vector<u32>& starts = lineStartsOf(file);
  return static_cast<u32>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
}

const std::vector<u32>& SourceManager::lineStartsOf(const SourceFile& file) const {
  lineStarts_.resize(files_.size());
  std::vector<u32>& starts = lineStarts_[file.index];
  if (starts.empty()) {
    starts.push_back(0);
    for (size_t at = file.text.find('\n'); at != std::string::npos; at = file.text.find('\n', at + 1))
      starts.push_back(static_cast<u32>(at + 1));
  }
  return starts;
}

} // namespace dxilc
