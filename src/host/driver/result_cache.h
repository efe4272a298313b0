#pragma once

#include "base/hash_map.h"
#include "host/driver/compile.h"

namespace dxilc::driver {

/// Keeps what was made of each preprocessed source, so that permutations which give the same tokens compile once.
class ResultCache {
public:
  using Digest = std::pair<u64, u64>;
  struct Key {
    /// Of the tokens, pragmas and root signature.
    Digest source;
    /// Without those that only steer preprocessing, or name outputs.
    Options options;
  };
  struct Entry {
    Options options;
    /// It has no messages, and its dependencies are those of the compile that made it.
    Result result;
    /// Those that came after preprocessing.
    std::vector<Diagnostic> warnings;
  };

  /// Nothing if the result depends on more than a key holds, as debug information does.
  static std::optional<Key> keyOf(const preprocess::Output& source, std::string_view rootSignature,
                                  const Options& options);

  const Entry* find(const Key& key) const;
  void keep(Key key, Result result, std::span<const Diagnostic> warnings);

private:
  HashMap<Digest, std::vector<Entry>> entries_;
  /// An estimate.
  size_t bytes_ = 0;
};

} // namespace dxilc::driver
