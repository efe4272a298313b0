#include "dxil/reflect/json_writer.h"

#include "base/format.h"

#include <boost/locale/encoding_utf.hpp>
#include <utility>

namespace dxilc::reflect {

void JsonWriter::text(Key key, std::string_view value) {
  literal(key, "\"");
  for (const char c : boost::locale::conv::utf_to_utf<char>(value.data(), value.data() + value.size())) {
    if (static_cast<u8>(c) < ' ')
      appendFormat(out_, "\\u{:04x}", static_cast<u8>(c));
    else
      out_.append(c == '"' || c == '\\', '\\') += c;
  }
  out_ += '"';
}

void JsonWriter::texts(Key key, std::span<const std::string_view> values) {
  open(key, '[');
  for (const std::string_view value : values)
    text({}, value);
  close(']');
}

void JsonWriter::numbers(Key key, std::span<const u32> values) {
  literal(key, "[");
  for (const u32& value : values)
    appendFormat(out_, "{}{}", &value == values.data() ? "" : ", ", value);
  out_ += ']';
}

void JsonWriter::literal(Key key, std::string_view spelling) {
  if (!std::exchange(isEmpty_, false))
    out_ += ',';
  if (depth_ != 0)
    startLine();
  if (!key.empty())
    appendFormat(out_, "\"{}\": ", key);
  out_ += spelling;
}

void JsonWriter::open(Key key, char bracket) {
  literal(key, {&bracket, 1});
  ++depth_;
  isEmpty_ = true;
}

void JsonWriter::close(char bracket) {
  --depth_;
  if (!std::exchange(isEmpty_, false))
    startLine();
  out_ += bracket;
}

void JsonWriter::startLine() { out_.append("\n").append(size_t{2} * depth_, ' '); }

} // namespace dxilc::reflect
