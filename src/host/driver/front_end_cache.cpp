#include "host/driver/front_end_cache.h"

#include <algorithm>
#include <cstring>

namespace dxilc::driver {
namespace {

using preprocess::Pragma;
using preprocess::Token;

constexpr size_t mostWithCheckpoints = 6, mostWithout = 1;
constexpr size_t mostKeptTokens = 500'000;

size_t commonLength(std::span<const Token> a, std::span<const Token> b) {
  static_assert(std::has_unique_object_representations_v<Token>);
  const size_t limit = std::min(a.size(), b.size());
  size_t length = 0;
  for (const size_t step : {256, 1})
    while (length + step <= limit && std::memcmp(&a[length], &b[length], step * sizeof(Token)) == 0)
      length += step;
  return length;
}

} // namespace

u32 FrontEndCache::Entry::countSameTokens(const preprocess::Output& source) const {
  const auto isSame = [](const Pragma& a, const Pragma& b) { return a.tokenIndex == b.tokenIndex && a.text == b.text; };
  const auto [old, now] = std::ranges::mismatch(pragmas, source.pragmas, isSame);
  return std::min({static_cast<u32>(commonLength(tokens, source.tokens)), old == pragmas.end() ? ~0U : old->tokenIndex,
                   now == source.pragmas.end() ? ~0U : now->tokenIndex});
}

/// An entry with no checkpoint only serves to show what later sources share with it, so those are counted apart.
void FrontEndCache::makeRoom() {
  size_t withCheckpoints = 0, without = 0;
  entries_.remove_if([&](const Entry& entry) {
    return entry.frontEnd.tokensSaved() != 0 ? ++withCheckpoints > mostWithCheckpoints : ++without > mostWithout;
  });
}

FrontEnd* FrontEndCache::prepare(const preprocess::Output& source, const sema::Options& options,
                                 const WarningLevels& levels, SymbolTable& symbols) {
  if (source.tokens.size() > mostKeptTokens)
    return nullptr;
  auto best = entries_.end();
  u32 mostSaved = 0, sameTokens = 0, sharedTokens = 0;
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    const u32 same = entry->countSameTokens(source);
    sharedTokens = std::max(sharedTokens, same);
    const u32 saved = entry->options == options && entry->levels == levels ? entry->frontEnd.tokensSaved(same) : 0;
    // To go back far would lose more, for sources like the entry's last one, than it saves now.
    if (saved > mostSaved && saved >= entry->frontEnd.tokensSaved() / 2) {
      best = entry;
      mostSaved = saved;
      sameTokens = same;
    }
  }
  if (best == entries_.end()) {
    makeRoom();
    entries_.emplace_front(options, levels, symbols);
  } else {
    entries_.splice(entries_.begin(), entries_, best);
  }

  Entry& entry = entries_.front();
  entry.frontEnd.rewind(sameTokens, sharedTokens);
  entry.tokens.resize(sameTokens);
  entry.tokens.insert(entry.tokens.end(), source.tokens.begin() + sameTokens, source.tokens.end());
  entry.pragmas = source.pragmas;
  return &entry.frontEnd;
}

} // namespace dxilc::driver
