#pragma once

#include "base/hash_map.h"
#include "base/source_manager.h"
#include "hlsl/preprocess/lexer.h"

#include <span>

namespace dxilc::preprocess {

/// A token whose place is its offset in the file.
struct KeptToken {
  Token token;
  u32 endOffset;
};

struct KeptFile {
  std::string text;
  /// The tokens from an offset to the next directive's `#`, or to the end of the file.
  HashMap<u32, std::vector<KeptToken>> runs;
};

/// Keeps files and their tokens from one compile to the next. It serves one compile at a time.
///
/// What the lexer makes of the text between two directives depends on nothing but that text. So a run of tokens holds
/// for any options and macros, for as long as the file's bytes are the same.
class TokenCache {
public:
  /// Starts afresh if the cache has grown too large.
  void beginCompile();

  /// Null unless an earlier compile read the same text at the same path, since tokens pay only if they are used again.
  KeptFile* recognize(const SourceFile& file);

  /// The run that starts where `lexer` stands in `file`. It may stop short, even at once, and the lexer then goes on.
  std::span<const KeptToken> runAt(KeptFile& file, u32 offset, Lexer lexer);

private:
  std::vector<KeptToken> record(Lexer lexer, u32 offset);
  bool isFull() const;

  HashMap<std::string, std::unique_ptr<KeptFile>> files_;

  /// An estimate of what was ever added.
  size_t bytes_ = 0;
};

} // namespace dxilc::preprocess
