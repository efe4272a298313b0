#include "host/dxcapi/blobs.h"

#include "hlsl/preprocess/file_system.h"
#include "host/dxcapi/object.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cstring>

namespace dxilc::dxcapi {
namespace {

using boost::locale::conv::utf_to_utf;

template <class Interface> class Blob : public Object<Interface> {
public:
  Blob(const Buffer& view, std::shared_ptr<const void> owner) : view_(view), owner_(std::move(owner)) {}

  void* GetBufferPointer() final { return const_cast<void*>(view_.data); }
  size_t GetBufferSize() final { return view_.size; }

  Status GetEncoding(Bool* isKnown, CodePage* codePage) final {
    return guarded([&] {
      required(isKnown) = view_.codePage != CodePage::Unknown;
      required(codePage) = view_.codePage;
    });
  }

private:
  Buffer view_;
  std::shared_ptr<const void> owner_;
};

/// Its size counts the final zero, but an empty string has size 0, which is how callers test for errors.
template <class Interface, class Char> class StringBlob final : public Blob<Interface> {
public:
  using Blob<Interface>::Blob;

  const Char* GetStringPointer() override { return static_cast<const Char*>(this->GetBufferPointer()); }
  size_t GetStringLength() override { return std::max<size_t>(this->GetBufferSize() / sizeof(Char), 1) - 1; }
};

template <class Interface, class Char> Ref<Interface> makeString(std::basic_string<Char> text, CodePage codePage) {
  const auto owner = std::make_shared<const std::basic_string<Char>>(std::move(text));
  const size_t size = owner->empty() ? 0 : (owner->size() + 1) * sizeof(Char);
  return make<StringBlob<Interface, Char>>(Buffer{owner->c_str(), size, codePage}, owner);
}

template <class Char> bool endsWithZero(std::span<const u8> bytes) {
  return !bytes.empty() && bytes.size() % sizeof(Char) == 0 &&
         std::all_of(bytes.end() - sizeof(Char), bytes.end(), [](u8 byte) { return byte == 0; });
}

template <class Char> std::string decodeUnits(std::string_view bytes) {
  std::basic_string<Char> units(bytes.size() / sizeof(Char), 0);
  std::copy_n(bytes.data(), units.size() * sizeof(Char), reinterpret_cast<char*>(units.data()));
  return utf_to_utf<char>(units);
}

std::string_view charsOf(const Buffer& buffer) {
  return {reinterpret_cast<const char*>(bytesOf(buffer).data()), buffer.size};
}

bool isUtf32(const Buffer& buffer) {
  using namespace std::string_view_literals;
  return buffer.codePage == CodePage::Utf32 || charsOf(buffer).starts_with("\xFF\xFE\0\0"sv);
}

} // namespace

Ref<IDxcBlobEncoding> makeBlob(const Buffer& view, std::shared_ptr<const void> owner) {
  const std::span<const u8> bytes = bytesOf(view);
  if (view.codePage == CodePage::Utf8 && endsWithZero<char>(bytes))
    return make<StringBlob<IDxcBlobUtf8, char>>(view, std::move(owner));
  if (view.codePage == CodePage::Wide && endsWithZero<wchar_t>(bytes))
    return make<StringBlob<IDxcBlobWide, wchar_t>>(view, std::move(owner));
  return make<Blob<IDxcBlobEncoding>>(view, std::move(owner));
}

Ref<IDxcBlobEncoding> makeBlob(std::vector<u8> bytes, CodePage codePage) {
  const auto owner = std::make_shared<const std::vector<u8>>(std::move(bytes));
  return makeBlob({owner->data(), owner->size(), codePage}, owner);
}

Ref<IDxcBlobEncoding> makeSlice(IDxcBlob& whole, std::span<const u8> part) {
  return makeBlob({part.data(), part.size(), bufferOf(whole).codePage}, retain(whole));
}

Ref<IDxcBlobUtf8> makeUtf8Blob(std::string text) { return makeString<IDxcBlobUtf8>(std::move(text), CodePage::Utf8); }

Ref<IDxcBlobWide> makeWideBlob(std::string_view text) { return makeString<IDxcBlobWide>(widen(text), CodePage::Wide); }

Buffer bufferOf(IDxcBlob& blob) {
  Buffer buffer{blob.GetBufferPointer(), blob.GetBufferSize()};
  // Wide enough for a caller's blob that writes a 32-bit BOOL.
  alignas(u32) Bool isKnown[sizeof(u32)] = {};
  CodePage codePage = CodePage::Unknown;
  if (const auto encoded = query<IDxcBlobEncoding>(blob);
      encoded && succeeded(encoded->GetEncoding(isKnown, &codePage)))
    buffer.codePage = isKnown[0] ? codePage : CodePage::Unknown;
  return buffer;
}

std::span<const u8> bytesOf(const Buffer& buffer) {
  require(buffer.data || buffer.size == 0);
  return {static_cast<const u8*>(buffer.data), buffer.size};
}

std::string contentsOf(const Buffer& buffer) {
  return buffer.codePage != CodePage::Unknown || isUtf32(buffer) ? textOf(buffer) : std::string(charsOf(buffer));
}

std::string textOf(const Buffer& buffer) {
  const std::string_view bytes = charsOf(buffer);
  std::string text = preprocess::decodeText(isUtf32(buffer)                      ? decodeUnits<char32_t>(bytes)
                                            : buffer.codePage == CodePage::Utf16 ? decodeUnits<char16_t>(bytes)
                                                                                 : std::string(bytes));
  text.resize(text.find_last_not_of('\0') + 1);
  return text;
}

std::string narrow(WideText text) { return text ? utf_to_utf<char>(text) : ""; }

std::wstring widen(std::string_view text) { return utf_to_utf<wchar_t>(text.data(), text.data() + text.size()); }

} // namespace dxilc::dxcapi
