#pragma once

#include "hlsl/preprocess/token_cache.h"

#include <array>
#include <atomic>

namespace dxilc::embed {

/// Lends each compile a TokenCache of its own, with no lock. It comes to hold one for each compile that ran at once.
class CachePool {
public:
  struct GiveBack {
    CachePool* pool = nullptr;
    void operator()(preprocess::TokenCache* cache) const;
  };
  using Loan = std::unique_ptr<preprocess::TokenCache, GiveBack>;

  ~CachePool();

  Loan borrow();

private:
  std::array<std::atomic<preprocess::TokenCache*>, 256> idle_{};
};

} // namespace dxilc::embed
