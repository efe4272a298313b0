#include "host/driver/result_cache.h"

#include <algorithm>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace dxilc::driver {
namespace {

constexpr size_t mostResultBytes = size_t{32} << 20;

template <class T> ResultCache::Digest digestOf(std::span<const T> elements) {
  const XXH128_hash_t hash = XXH3_128bits(elements.data(), elements.size_bytes());
  return {hash.high64, hash.low64};
}

size_t estimateBytes(const ResultCache::Entry& entry) {
  constexpr size_t smallParts = 2048;
  const Result& result = entry.result;
  size_t bytes = smallParts + result.container.size() + result.rootSignature.size() + result.reflection.size() +
                 result.reflectionJson.size() + result.listing.size();
  for (const Diagnostic& warning : entry.warnings)
    bytes += sizeof warning + warning.message.size();
  return bytes;
}

} // namespace

std::optional<ResultCache::Key> ResultCache::keyOf(const preprocess::Output& source, std::string_view rootSignature,
                                                   const Options& options) {
  const bool readsSources = options.debug.isOn() || options.debug.hashesSource || options.spirvDebug.namesFiles ||
                            !options.spirvDebug.tool.empty();
  if (readsSources || options.edits.readsFiles() || options.showIncludes || options.printAfterAll || options.timeReport)
    return std::nullopt;
  // The entry point is among the options too, but a file may have hundreds.
  const Digest tokens = digestOf(std::span(source.tokens));
  std::string text = fmt::format("{} {} {}\n", tokens.first, tokens.second, options.entryPoint);
  for (const preprocess::Pragma& pragma : source.pragmas)
    appendFormat(text, "{} {}\n", pragma.tokenIndex, pragma.text);
  text.append("\n").append(rootSignature);

  Key key{digestOf<char>(text), options};
  key.options.source.defines = key.options.source.includeFolders = {};
  key.options.outputs = {.pdb = options.outputs.pdb};
  key.options.headerVariable = key.options.spirvDebug.arguments = {};
  return key;
}

const ResultCache::Entry* ResultCache::find(const Key& key) const {
  const auto entries = entries_.find(key.source);
  if (entries == entries_.end())
    return nullptr;
  const auto entry = std::ranges::find(entries->second, key.options, &Entry::options);
  return entry == entries->second.end() ? nullptr : &*entry;
}

void ResultCache::keep(Key key, Result result, std::span<const Diagnostic> warnings) {
  // Any other place would mean something else in another source.
  if (!std::ranges::all_of(
          warnings, [](SourceLoc loc) { return loc == SourceLoc::None || isToken(loc); }, &Diagnostic::loc))
    return;
  if (bytes_ > mostResultBytes)
    *this = {};
  std::vector<Entry>& entries = entries_[key.source];
  entries.push_back({std::move(key.options), std::move(result), {warnings.begin(), warnings.end()}});
  bytes_ += estimateBytes(entries.back());
}

} // namespace dxilc::driver
