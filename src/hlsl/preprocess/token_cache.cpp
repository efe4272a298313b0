#include "hlsl/preprocess/token_cache.h"

namespace dxilc::preprocess {
namespace {

constexpr size_t maxKeptBytes = size_t{32} << 20;
/// A larger file could fill the cache alone.
constexpr size_t maxKeptFileBytes = size_t{1} << 20;
/// What a file or a run costs besides its contents.
constexpr size_t bytesPerEntry = 64;

} // namespace

bool TokenCache::isFull() const { return bytes_ > maxKeptBytes; }

void TokenCache::beginCompile() {
  if (isFull())
    *this = {};
}

KeptFile* TokenCache::recognize(const SourceFile& file) {
  if (file.text.size() > maxKeptFileBytes || isFull())
    return nullptr;
  std::unique_ptr<KeptFile>& kept = files_[file.path];
  if (kept && kept->text == file.text)
    return kept.get();
  kept = std::make_unique<KeptFile>(KeptFile{file.text});
  bytes_ += file.path.size() + file.text.size() + bytesPerEntry;
  return nullptr;
}

std::span<const KeptToken> TokenCache::runAt(KeptFile& file, u32 offset, Lexer lexer) {
  if (const auto known = file.runs.find(offset); known != file.runs.end())
    return known->second;
  if (isFull())
    return {};
  return file.runs.emplace(offset, record(lexer, offset)).first->second;
}

std::vector<KeptToken> TokenCache::record(Lexer lexer, u32 offset) {
  lexer.relocate(SourceLoc{offset});
  std::vector<KeptToken> run;
  do {
    const Token token = lexer.next();
    run.push_back({token, static_cast<u32>(lexer.loc())});
  } while (!endsPlainText(run.back().token));
  // The compile's own lexer must meet the comment.
  if (lexer.unclosedComment() != SourceLoc::None)
    run.pop_back();
  run.shrink_to_fit();
  bytes_ += run.size() * sizeof(KeptToken) + bytesPerEntry;

  return run;
}

} // namespace dxilc::preprocess
