#pragma once

#include "dxil/container/container.h"

#include <bit>
#include <cstring>
#include <string_view>
#include <type_traits>

namespace dxilc::container {

static_assert(std::endian::native == std::endian::little, "file structures are copied as they lie in memory");

/// Appends a number or a struct without padding.
template <class T> void appendBytes(std::vector<u8>& out, const T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  const size_t at = out.size();
  out.resize(at + sizeof(T));
  std::memcpy(out.data() + at, &value, sizeof(T));
}

/// Reads from some of a file's bytes. Going past their end throws a dxil::FormatError that names `what`.
class ByteReader {
public:
  ByteReader(Bytes data, size_t fileOffset) : data_(data), fileOffset_(fileOffset) {}
  explicit ByteReader(const Part& part) : ByteReader(part.data, part.offset) {}

  Bytes slice(u64 offset, u64 size, std::string_view what) const;
  /// The text up to a zero byte.
  std::string_view string(u64 offset, std::string_view what) const;

  template <class T> T read(u64 offset, std::string_view what) const {
    T value;
    std::memcpy(&value, slice(offset, sizeof(T), what).data(), sizeof(T));
    return value;
  }

  template <class T> std::vector<T> readArray(u64 offset, u32 count, std::string_view what) const {
    if (count == 0)
      return {};
    const Bytes bytes = slice(offset, u64{count} * sizeof(T), what);
    std::vector<T> values(count);
    std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
  }

  [[noreturn]] void fail(u64 offset, std::string message) const;

private:
  Bytes data_;
  size_t fileOffset_;
};

} // namespace dxilc::container
