#include "base/arena.h"

#include <algorithm>

namespace dxilc {

void* Arena::allocateInNewChunk(size_t size) {
  constexpr size_t largestChunk = size_t{1} << 20;
  // A large request gets a chunk to itself, so that the rest of the current one stays in use.
  if (size > chunkSize_ / 2)
    return chunks_.emplace_back(new std::byte[size]).get();
  std::byte* chunk = chunks_.emplace_back(new std::byte[chunkSize_]).get();
  next_ = chunk + size;
  end_ = chunk + chunkSize_;
  chunkSize_ = std::min(chunkSize_ * 2, largestChunk);
  return chunk;
}

} // namespace dxilc
