#pragma once

#include "host/dxcapi/interfaces.h"

#include <span>
#include <string>
#include <vector>

namespace dxilc::dxcapi {

/// A view with no encoding, whose memory `owner` keeps alive.
Ref<IDxcBlobEncoding> makeBlob(std::span<const u8> view, std::shared_ptr<const void> owner);
Ref<IDxcBlobEncoding> makeBlob(std::vector<u8> bytes);
/// A view that keeps `whole` alive.
inline Ref<IDxcBlobEncoding> makeSlice(IDxcBlob& whole, std::span<const u8> part) {
  return makeBlob(part, retain(whole));
}
/// A view with an encoding, and without its byte order mark. UTF-8 or wide text that is empty or ends with a zero has a
/// string interface too.
Ref<IDxcBlobEncoding> makeEncodedBlob(const Buffer& view, std::shared_ptr<const void> owner);
/// The same of a copy, which adds the final zero where UTF-8 or wide text lacks it.
Ref<IDxcBlobEncoding> copyToBlob(const Buffer& view);
Ref<IDxcBlobUtf8> makeUtf8Blob(std::string text);
Ref<IDxcBlobWide> makeWideBlob(std::string_view text);

Buffer bufferOf(IDxcBlob& blob);
/// Throws a Status for a null pointer with a size.
std::span<const u8> bytesOf(const Buffer& buffer);
inline std::span<const u8> bytesOf(IDxcBlob& blob) { return bytesOf(bufferOf(blob)); }

/// As UTF-8, without a byte order mark or the final zero.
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
