#pragma once

#include "host/dxcapi/interfaces.h"

#include <span>
#include <string>
#include <vector>

namespace dxilc::dxcapi {

/// A view, whose memory `owner` keeps alive. UTF-8 or wide text that ends with a zero has a string interface too.
Ref<IDxcBlobEncoding> makeBlob(const Buffer& view, std::shared_ptr<const void> owner);
Ref<IDxcBlobEncoding> makeBlob(std::vector<u8> bytes, CodePage codePage = CodePage::Unknown);
/// A view that keeps `whole` alive.
Ref<IDxcBlobEncoding> makeSlice(IDxcBlob& whole, std::span<const u8> part);
Ref<IDxcBlobUtf8> makeUtf8Blob(std::string text);
Ref<IDxcBlobWide> makeWideBlob(std::string_view text);

Buffer bufferOf(IDxcBlob& blob);
/// Throws a Status for a null pointer with a size.
std::span<const u8> bytesOf(const Buffer& buffer);
inline std::span<const u8> bytesOf(IDxcBlob& blob) { return bytesOf(bufferOf(blob)); }

/// As `textOf` if the buffer is known to be text, and otherwise its bytes as they are.
std::string contentsOf(const Buffer& buffer);
/// As UTF-8, with no byte order mark and no final zero.
std::string textOf(const Buffer& buffer);
/// Null is empty.
std::string narrow(WideText text);
std::wstring widen(std::string_view text);

/// A copy with a final zero, which the caller of a method frees.
template <class Char> Char* copyForCaller(const std::basic_string<Char>& text) {
  Char* const copy = static_cast<Char*>(allocateShared((text.size() + 1) * sizeof(Char)));
  return std::char_traits<Char>::copy(copy, text.c_str(), text.size() + 1);
}

} // namespace dxilc::dxcapi
