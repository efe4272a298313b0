#pragma once

#include "host/driver/compile_cache.h"

#include <array>
#include <atomic>

namespace dxilc::embed {

/// Lends each compile a CompileCache of its own, with no lock. It comes to hold one for each compile that ran at once.
class CachePool {
public:
  struct GiveBack {
    CachePool* pool = nullptr;
    void operator()(driver::CompileCache* cache) const;
  };
  using Loan = std::unique_ptr<driver::CompileCache, GiveBack>;

  ~CachePool();

  Loan borrow();

private:
  std::array<std::atomic<driver::CompileCache*>, 256> idle_{};
};

} // namespace dxilc::embed
