#include "host/dxcapi/blobs.h"

#include "host/dxcapi/object.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <optional>

namespace dxilc::dxcapi {
namespace {

using boost::locale::conv::utf_to_utf;

/// `codePage` is nothing if the encoding is not known. An empty blob points nowhere.
template <class Interface> class Blob : public Object<Interface> {
public:
  Blob(std::span<const u8> view, std::optional<CodePage> codePage, std::shared_ptr<const void> owner)
      : view_(view), codePage_(codePage), owner_(std::move(owner)) {}

  void* GetBufferPointer() final { return view_.empty() ? nullptr : const_cast<u8*>(view_.data()); }
  size_t GetBufferSize() final { return view_.size(); }

  Status GetEncoding(Bool* isKnown, CodePage* codePage) final {
    return guarded([&] {
      required(isKnown) = codePage_.has_value();
      required(codePage) = codePage_.value_or(CodePage::Unknown);
    });
  }

private:
  std::span<const u8> view_;
  std::optional<CodePage> codePage_;
  std::shared_ptr<const void> owner_;
};

/// Its size counts the final zero, but an empty string has size 0, which is how callers test for errors.
template <class Interface, class Char> class StringBlob final : public Blob<Interface> {
public:
  StringBlob(std::span<const u8> view, std::shared_ptr<const void> owner)
      : Blob<Interface>(view.first(view.size() > sizeof(Char) ? view.size() : 0),
                        sizeof(Char) == 1 ? CodePage::Utf8 : CodePage::Wide, std::move(owner)) {}

  const Char* GetStringPointer() override {
    static constexpr Char nothing = 0;
    return this->GetBufferSize() == 0 ? &nothing : static_cast<const Char*>(this->GetBufferPointer());
  }
  size_t GetStringLength() override { return std::max<size_t>(this->GetBufferSize() / sizeof(Char), 1) - 1; }
};

template <class Interface, class Char> Ref<Interface> makeString(std::basic_string<Char> text) {
  const auto owner = std::make_shared<const std::basic_string<Char>>(std::move(text));
  return make<StringBlob<Interface, Char>>(bytesOf({owner->c_str(), (owner->size() + 1) * sizeof(Char)}), owner);
}

/// 0 for an encoding that has no string interface.
size_t terminatorSizeOf(CodePage codePage) {
  return codePage == CodePage::Utf8 ? 1 : codePage == CodePage::Wide ? sizeof(wchar_t) : 0;
}

bool lacksTerminator(std::span<const u8> bytes, size_t size) {
  return bytes.size() % size != 0 || (!bytes.empty() && std::ranges::max(bytes.last(size)) != 0);
}

template <class Char> std::string decodeUnits(std::string_view bytes) {
  std::basic_string<Char> units(bytes.size() / sizeof(Char), 0);
  std::copy_n(bytes.data(), units.size() * sizeof(Char), reinterpret_cast<char*>(units.data()));
  return utf_to_utf<char>(units);
}

std::string_view charsOf(const Buffer& buffer) {
  return {reinterpret_cast<const char*>(bytesOf(buffer).data()), buffer.size};
}

/// A byte order mark also tells the encoding, if that is not known.
Buffer withoutMark(const Buffer& text) {
  using namespace std::string_view_literals;
  constexpr std::pair<std::string_view, CodePage> marks[] = {
      {"\xEF\xBB\xBF", CodePage::Utf8}, {"\xFF\xFE\0\0"sv, CodePage::Utf32}, {"\xFF\xFE", CodePage::Utf16}};
  for (const auto& [mark, codePage] : marks)
    if (charsOf(text).starts_with(mark))
      return {charsOf(text).data() + mark.size(), text.size - mark.size(),
              text.codePage == CodePage::Unknown ? codePage : text.codePage};
  return text;
}

} // namespace

Ref<IDxcBlobEncoding> makeBlob(std::span<const u8> view, std::shared_ptr<const void> owner) {
  return make<Blob<IDxcBlobEncoding>>(view, std::nullopt, std::move(owner));
}

Ref<IDxcBlobEncoding> makeBlob(std::vector<u8> bytes) {
  const auto owner = std::make_shared<const std::vector<u8>>(std::move(bytes));
  return makeBlob(*owner, owner);
}

Ref<IDxcBlobEncoding> makeEncodedBlob(const Buffer& view, std::shared_ptr<const void> owner) {
  // With no code page, the bytes may be anything.
  const std::span<const u8> bytes = bytesOf(view.codePage == CodePage::Unknown ? view : withoutMark(view));
  const size_t terminatorSize = terminatorSizeOf(view.codePage);
  if (terminatorSize == 0 || lacksTerminator(bytes, terminatorSize))
    return make<Blob<IDxcBlobEncoding>>(bytes, view.codePage, std::move(owner));
  if (view.codePage == CodePage::Utf8)
    return make<StringBlob<IDxcBlobUtf8, char>>(bytes, std::move(owner));
  return make<StringBlob<IDxcBlobWide, wchar_t>>(bytes, std::move(owner));
}

Ref<IDxcBlobEncoding> copyToBlob(const Buffer& view) {
  const auto copy = std::make_shared<std::string>(charsOf(view));
  if (const size_t size = terminatorSizeOf(view.codePage); size != 0 && lacksTerminator(bytesOf(view), size))
    copy->append(size, '\0');
  return makeEncodedBlob({copy->data(), copy->size(), view.codePage}, copy);
}

Ref<IDxcBlobUtf8> makeUtf8Blob(std::string text) { return makeString<IDxcBlobUtf8>(std::move(text)); }

Ref<IDxcBlobWide> makeWideBlob(std::string_view text) { return makeString<IDxcBlobWide>(widen(text)); }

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

std::string textOf(const Buffer& buffer) {
  const Buffer unmarked = withoutMark(buffer);
  const std::string_view bytes = charsOf(unmarked);
  std::string text = unmarked.codePage == CodePage::Utf32   ? decodeUnits<char32_t>(bytes)
                     : unmarked.codePage == CodePage::Utf16 ? decodeUnits<char16_t>(bytes)
                                                            : std::string(bytes);
  if (text.ends_with('\0'))
    text.pop_back();
  return text;
}

std::string narrow(WideText text) { return text ? utf_to_utf<char>(text) : ""; }

std::wstring widen(std::string_view text) { return utf_to_utf<wchar_t>(text.data(), text.data() + text.size()); }

} // namespace dxilc::dxcapi
