#include "host/driver/compile_cache.h"

namespace dxilc::driver {

/// Each compile fills tables with a row for each symbol, so those that it does not use must stay few.
CompileCache::Contents& CompileCache::beginCompile() {
  constexpr u32 cheapSymbols = 12'000;
  constexpr size_t mostSymbolBytes = size_t{8} << 20;
  if (contents_) {
    const SymbolTable& symbols = contents_->symbols;
    symbolsOfFirst_ = symbolsOfFirst_.value_or(symbols.size());
    if (symbols.size() <= cheapSymbols + 2 * *symbolsOfFirst_ && symbols.bytes() <= mostSymbolBytes)
      return *contents_;
  }
  symbolsOfFirst_.reset();
  return *(contents_ = std::make_unique<Contents>());
}

} // namespace dxilc::driver
