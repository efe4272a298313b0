#pragma once

#include "base/diagnostics.h"
#include "base/source_manager.h"
#include "base/target.h"
#include "hlsl/preprocess/file_system.h"
#include "hlsl/preprocess/token.h"

namespace dxilc::preprocess {

class TokenCache;

struct Options {
  Target target;
  Language language = Language::Hlsl2021;
  /// `NAME`, `NAME=VALUE` or `NAME(PARAMETERS)=VALUE`.
  std::vector<std::string> defines;
  std::vector<std::string> includeFolders;
  /// If not empty, the name of a macro whose expansion is wanted once the source has been read.
  std::string capturedMacro;
  bool legacyMacroExpansion = false;
  bool ignoreLineDirectives = false;

  bool operator==(const Options&) const = default;
};

struct Pragma {
  /// The position in the output of the token that follows it.
  u32 tokenIndex;
  SourceLoc loc;
  std::string text;
  /// From here on.
  MatrixPacking packing;
};

struct CapturedMacro {
  SourceLoc loc;
  /// The expansion, with strings unquoted.
  std::string text;
};

struct Output {
  /// Ends with an End token. Each one's `loc` is made by `locOfToken`.
  std::vector<Token> tokens;
  /// Where each of them stands.
  std::span<const SourceLoc> places;
  const SourceManager* sources = nullptr;
  std::vector<Pragma> pragmas;
  /// Each time that a header was read from the file system.
  std::vector<const SourceFile*> inclusions;
  /// Empty if the macro is not defined.
  std::optional<CapturedMacro> capturedMacro;
};

/// Reads the file at `path` and all that it includes. Throws CompileAborted if that file is missing or a limit is
/// passed. A cache must get the same symbols each time.
Output preprocess(const std::string& path, const Options& options, FileSystem& files, SourceManager& sources,
                  SymbolTable& symbols, Diagnostics& diagnostics, TokenCache* cache = nullptr);

/// The output as source text that compiles to the same result, with #line directives and pragmas.
std::string printPreprocessed(const Output& output, const SourceManager& sources, const SymbolTable& symbols);

} // namespace dxilc::preprocess
