#pragma once

#include "base/path_map.h"
#include "base/source_location.h"
#include "base/symbols.h"

#include <deque>
#include <span>
#include <string>
#include <vector>

namespace dxilc {

struct SourceFile {
  std::string path;
  /// UTF-8, or any encoding that agrees with ASCII.
  std::string text;
  /// Its place in SourceManager::files().
  u32 index = 0;
  /// The path as outputs hold it.
  std::string storedPath;
};

/// A stretch of a file that was read with no #include or #line in between.
/// A file that is included twice has two sets of segments, so places never repeat.
struct SourceSegment {
  const SourceFile* file = nullptr;
  /// The file's path, or what #line gave.
  std::string_view name;
  SourceLoc start = SourceLoc::None;
  /// The offset in the file of `start`.
  u32 offset = 0;
  /// What #line adds to line numbers.
  i32 lineShift = 0;
  SourceLoc includedAt = SourceLoc::None;
};

/// One use of a macro. Tokens of the macro's body get new places, and those of its arguments keep theirs.
struct MacroExpansion {
  SourceLoc start;
  /// The place in the definition that `start` stands for.
  SourceLoc definition;
  SourceLoc site;
  Symbol macro;
  /// `site`, or a place further out that leads to the same place in a file. `siteOf` moves it out.
  mutable SourceLoc outerSite;
};

/// A place as users know it, with #line applied. Lines and columns count from 1, and columns count bytes.
struct SourcePosition {
  std::string_view name;
  u32 line = 0;
  u32 column = 0;
  /// The whole line, without its ending.
  std::string_view lineText;
  SourceLoc includedAt = SourceLoc::None;
  /// The file and the line with no regard to #line.
  const SourceFile* file = nullptr;
  u32 lineInFile = 0;
};

/// Text of one file. `end` is just past it.
struct SourceExtent {
  SourcePosition start;
  SourcePosition end;
};

/// Owns the text of one compile, and maps each SourceLoc back to it.
class SourceManager {
public:
  explicit SourceManager(PathMap storedPaths = {}) : storedPaths_(std::move(storedPaths)) {}

  /// The file stays at its address for as long as the manager lives.
  const SourceFile& addFile(std::string path, std::string text);
  const std::deque<SourceFile>& files() const { return files_; }
  /// A name of a file as outputs hold it. Messages keep the real one.
  std::string storedPathOf(std::string_view name) const { return storedPaths_.apply(name); }

  /// Ends the last segment. The new one must not start before it.
  void beginSegment(const SourceSegment& segment) { segments_.push_back(segment); }
  const SourceSegment& currentSegment() const { return segments_.back(); }

  /// Returns the first of `size` new places, which stand for those from `definition` on.
  SourceLoc addExpansion(Symbol macro, SourceLoc definition, u32 size, SourceLoc site);
  SourceLoc nextExpansionLoc() const { return SourceLoc{nextExpansion_}; }
  const MacroExpansion& expansionOf(SourceLoc loc) const;

  /// Takes a function that finds the end of the token that starts at a byte. Without one, tokens have no width.
  void setTokenScanner(const char* (*scanner)(const char*)) { endOfToken_ = scanner; }
  /// Takes the place of each token of the preprocessor's output.
  std::span<const SourceLoc> setTokenPlaces(std::vector<SourceLoc> places) { return tokenPlaces_ = std::move(places); }
  /// The place in a file or an expansion that `loc` stands for.
  SourceLoc placeOf(SourceLoc loc) const { return isToken(loc) ? tokenPlaces_[indexOfToken(loc)] : loc; }

  /// The place itself if it is in a file, or else where the outermost macro was used.
  SourceLoc siteOf(SourceLoc loc) const;
  /// The place itself if it is in a file, or else where it is written in a macro's definition.
  SourceLoc spellingOf(SourceLoc loc) const;
  /// The position of `siteOf(loc)`. `loc` must not be None.
  SourcePosition positionOf(SourceLoc loc) const;
  /// The text of the token at `loc`, widened by each end of `range` that is in the same reading of the same file.
  SourceExtent extentOf(SourceLoc loc, SourceRange range = {}) const;
  /// The number of the line at `offset`, with no regard to #line.
  u32 lineAt(const SourceFile& file, u32 offset) const;

private:
  SourcePosition positionIn(const SourceSegment& segment, u32 offset) const;
  SourcePosition endOfToken(SourceLoc loc) const;
  const std::vector<u32>& lineStartsOf(const SourceFile& file) const;

  PathMap storedPaths_;
  std::deque<SourceFile> files_;
  std::vector<SourceSegment> segments_;
  std::vector<MacroExpansion> expansions_;
  std::vector<SourceLoc> tokenPlaces_;
  const char* (*endOfToken_)(const char*) = nullptr;
  u32 nextExpansion_ = firstExpansionLoc;
  /// By file, and filled on demand: most compiles never ask for a line.
  mutable std::vector<std::vector<u32>> lineStarts_;
};

} // namespace dxilc
