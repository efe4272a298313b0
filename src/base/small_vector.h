#pragma once

#include <boost/container/small_vector.hpp>
#include <span>

namespace dxilc {

template <class T, size_t InlineCount = 8> using SmallVector = boost::container::small_vector<T, InlineCount>;

/// Boost's iterators do not model std::contiguous_iterator, so a SmallVector needs help to become a span.
template <class Vector> auto asSpan(Vector& elements) { return std::span(elements.data(), elements.size()); }

} // namespace dxilc
