#include "host/embed/cache_pool.h"

namespace dxilc::embed {

using driver::CompileCache;

CachePool::~CachePool() {
  for (const std::atomic<CompileCache*>& slot : idle_)
    delete slot.load();
}

CachePool::Loan CachePool::borrow() {
  for (std::atomic<CompileCache*>& slot : idle_)
    if (CompileCache* cache = slot.load() ? slot.exchange(nullptr) : nullptr)
      return {cache, {this}};
  return {new CompileCache, {this}};
}

void CachePool::GiveBack::operator()(CompileCache* cache) const {
  for (std::atomic<CompileCache*>& slot : pool->idle_)
    if (CompileCache* none = nullptr; slot.compare_exchange_strong(none, cache))
      return;
  delete cache;
}

} // namespace dxilc::embed
