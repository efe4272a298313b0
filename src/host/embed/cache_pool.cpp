#include "host/embed/cache_pool.h"

namespace dxilc::embed {

using preprocess::TokenCache;

CachePool::~CachePool() {
  for (const std::atomic<TokenCache*>& slot : idle_)
    delete slot.load();
}

CachePool::Loan CachePool::borrow() {
  for (std::atomic<TokenCache*>& slot : idle_)
    if (TokenCache* cache = slot.load() ? slot.exchange(nullptr) : nullptr)
      return {cache, {this}};
  return {new TokenCache, {this}};
}

void CachePool::GiveBack::operator()(TokenCache* cache) const {
  for (std::atomic<TokenCache*>& slot : pool->idle_)
    if (TokenCache* none = nullptr; slot.compare_exchange_strong(none, cache))
      return;
  delete cache;
}

} // namespace dxilc::embed
