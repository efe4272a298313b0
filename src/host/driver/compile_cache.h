#pragma once

#include "hlsl/preprocess/token_cache.h"
#include "host/driver/front_end_cache.h"
#include "host/driver/result_cache.h"

namespace dxilc::driver {

/// What one compile leaves for the next. It changes no result, and serves one compile at a time.
class CompileCache {
public:
  struct Contents {
    /// All the rest is in terms of these.
    SymbolTable symbols;
    preprocess::TokenCache tokens;
    FrontEndCache frontEnds;
    ResultCache results;
  };

  /// Starts afresh if earlier compiles have left too many symbols.
  Contents& beginCompile();

private:
  std::unique_ptr<Contents> contents_;
  /// How many symbols the first compile with these contents had.
  std::optional<u32> symbolsOfFirst_;
};

} // namespace dxilc::driver
