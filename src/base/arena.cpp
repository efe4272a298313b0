#include "base/arena.h"

#include <algorithm>
#include <cstring>

namespace dxilc {

void* Arena::allocateInNewChunk(size_t size) {
  constexpr size_t largestChunk = size_t{1} << 20;
  // A large request gets a chunk to itself, so that the rest of the current one stays in use.
  if (size > chunkSize_ / 2)
    return addChunk(size);
  std::byte* chunk = addChunk(chunkSize_);
  next_ = chunk + size;
  end_ = chunk + chunkSize_;
  chunkSize_ = std::min(chunkSize_ * 2, largestChunk);
  return chunk;
}

std::byte* Arena::addChunk(size_t size) {
  chunks_.push_back({std::make_unique_for_overwrite<std::byte[]>(size), size});
  return chunks_.back().bytes.get();
}

Arena::Image Arena::image() const {
  Image image{mark()};
  for (const auto& [bytes, size] : chunks_)
    image.chunks.emplace_back(bytes.get(), bytes.get() + size == end_ ? next_ : bytes.get() + size);
  return image;
}

void Arena::rewind(const Mark& mark) {
  chunks_.resize(mark.chunkCount);
  chunkSize_ = mark.chunkSize;
  next_ = mark.next;
  end_ = mark.end;
}

void Arena::restore(const Image& image) {
  rewind(image.mark);
  for (size_t index = 0; index < chunks_.size(); ++index)
    std::memcpy(chunks_[index].bytes.get(), image.chunks[index].data(), image.chunks[index].size());
}

} // namespace dxilc
