#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

namespace dxilc {

/// Its order of iteration is arbitrary, and so must never reach the output.
template <class Key, class Value, class Hash = boost::hash<Key>, class Equal = std::equal_to<Key>>
using HashMap = boost::unordered_flat_map<Key, Value, Hash, Equal>;

} // namespace dxilc
