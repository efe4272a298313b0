#include "dxil/container/bytes.h"

#include "base/format.h"

#include <algorithm>

namespace dxilc::container {

Bytes ByteReader::slice(u64 offset, u64 size, std::string_view what) const {
  if (offset > data_.size() || size > data_.size() - offset)
    fail(offset, fmt::format("{} needs {} bytes, but {} remain", what, size,
                             data_.size() - std::min<u64>(offset, data_.size())));
  return data_.subspan(offset, size);
}

std::string_view ByteReader::string(u64 offset, std::string_view what) const {
  const std::string_view all(reinterpret_cast<const char*>(data_.data()), data_.size());
  const size_t end = all.find('\0', std::min<u64>(offset, all.size()));
  if (end == std::string_view::npos)
    fail(offset, fmt::format("{} has no end", what));
  return all.substr(offset, end - offset);
}

void ByteReader::fail(u64 offset, std::string message) const {
  throw dxil::FormatError{fileOffset_ + std::min<u64>(offset, data_.size()), std::move(message)};
}

} // namespace dxilc::container
