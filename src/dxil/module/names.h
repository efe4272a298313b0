#pragma once

// Names that listings and reflection share.

#include <span>
#include <string_view>

namespace dxilc::dxil {

/// The entry of a table for an enumerator or number, which may be out of range.
template <class Index>
std::string_view nameIn(std::span<const std::string_view> names, Index index, std::string_view otherwise = "invalid") {
  const auto at = static_cast<size_t>(index);
  return at < names.size() && !names[at].empty() ? names[at] : otherwise;
}

// clang-format off
/// Indexed by ops::ResourceKind.
inline constexpr std::string_view resourceKindNames[] = {
    "", "Texture1D", "Texture2D", "Texture2DMS", "Texture3D", "TextureCube", "Texture1DArray", "Texture2DArray",
    "Texture2DMSArray", "TextureCubeArray", "TypedBuffer", "ByteAddressBuffer", "StructuredBuffer", "CBuffer",
    "SamplerState", "TBuffer", "RTAccelerationStructure", "FeedbackTexture2D", "FeedbackTexture2DArray"};
// clang-format on

/// "f" for the symbol "\1?f@@YAXXZ".
constexpr std::string_view unmangledName(std::string_view symbol) {
  return symbol.starts_with("\1?") ? symbol.substr(2, symbol.find('@') - 2) : symbol;
}

} // namespace dxilc::dxil
