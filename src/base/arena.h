#pragma once

#include "base/integers.h"

#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace dxilc {

/// A bump allocator. Everything in it dies with it, and no destructor runs.
class Arena {
public:
  /// How much had been allocated at some time.
  struct Mark {
    size_t chunkCount;
    size_t chunkSize;
    std::byte* next;
    std::byte* end;
  };
  /// The same, with the contents.
  struct Image {
    Mark mark;
    std::vector<std::vector<std::byte>> chunks;
  };

  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  /// Returns memory aligned to 8 bytes.
  void* allocate(size_t size) {
    size = alignUp(size, alignment);
    if (size > static_cast<size_t>(end_ - next_))
      return allocateInNewChunk(size);
    return std::exchange(next_, next_ + size);
  }

  /// Brace-initialises a T.
  template <class T, class... Args> T* make(Args&&... args) {
    return new (storageFor<T>(1)) T{std::forward<Args>(args)...};
  }

  /// Returns `count` value-initialised elements.
  template <class T> std::span<T> array(size_t count) {
    T* elements = storageFor<T>(count);
    std::uninitialized_value_construct_n(elements, count);
    return {elements, count};
  }

  /// Copies the elements of a contiguous container.
  template <class Range> auto copy(const Range& range) {
    using T = std::remove_cvref_t<decltype(*std::data(range))>;
    T* elements = storageFor<T>(std::size(range));
    std::uninitialized_copy_n(std::data(range), std::size(range), elements);
    return std::span<T>(elements, std::size(range));
  }

  std::string_view save(std::string_view text) { return {copy(text).data(), text.size()}; }

  Mark mark() const { return {chunks_.size(), chunkSize_, next_, end_}; }
  Image image() const;
  /// Frees all that came later. Later marks and images are then of no use.
  void rewind(const Mark& mark);
  /// Also undoes what was written since.
  void restore(const Image& image);

private:
  struct Chunk {
    std::unique_ptr<std::byte[]> bytes;
    size_t size;
  };

  static constexpr size_t alignment = 8;

  template <class T> T* storageFor(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    return static_cast<T*>(allocate(sizeof(T) * count));
  }

  void* allocateInNewChunk(size_t size);
  std::byte* addChunk(size_t size);

  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  size_t chunkSize_ = size_t{16} * 1024;
  std::vector<Chunk> chunks_;
};

} // namespace dxilc
