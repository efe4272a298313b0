#pragma once

#include "hlsl/preprocess/journal.h"
#include "hlsl/preprocess/preprocess.h"
#include "hlsl/sema/check.h"
#include "hlsl/syntax/parser.h"

namespace dxilc::index {

struct Request {
  std::string input;
  preprocess::Options source;
  sema::Options checker;
  WarningLevels warnings;
};

/// Bytes of a file.
struct Span {
  const SourceFile* file = nullptr;
  u32 begin = 0;
  u32 end = 0;

  bool holds(const Span& other) const { return file == other.file && begin <= other.begin && other.end <= end; }
  bool operator==(const Span&) const = default;
};

/// Whether the compiler made the text, as it does for its own macros and for those of -D.
inline bool isSynthetic(const SourceFile& file) { return file.path.starts_with('<'); }

/// One reading of a source by the front end, which goes on past errors and keeps all that it made.
class Analysis {
public:
  /// Preprocesses.
  Analysis(const Request& request, preprocess::FileSystem& files);
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  /// Parses and checks, but for the rules that need an entry point.
  void check(sema::Observer* observer = nullptr);

  std::string_view textOf(const preprocess::Token& token) const { return spellingOf(token, symbols); }
  /// The `length` bytes where a token is written, which may be in a macro's definition.
  Span spellingAt(SourceLoc loc, size_t length) const;
  /// The same, but where the outermost macro is used.
  Span siteAt(SourceLoc loc, size_t length) const;

  const sema::Options options;
  SourceManager sources;
  SymbolTable symbols;
  Diagnostics diagnostics;
  preprocess::Journal journal;
  /// Has no tokens if a limit stopped the preprocessor.
  preprocess::Output source;
  syntax::TranslationUnit unit;
  /// Null if a limit or the observer stopped the check.
  const sema::Program* program = nullptr;

private:
  Arena syntaxArena_;
  sema::Arenas arenas_;
  std::optional<syntax::Parser> parser_;
  std::optional<sema::Checker> checker_;
};

} // namespace dxilc::index
