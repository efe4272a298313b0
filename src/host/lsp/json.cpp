#include "host/lsp/json.h"

// The library is compiled here, and nowhere else.
#include <boost/json/src.hpp>
#include <boost/locale/utf.hpp>

namespace dxilc::lsp {

std::optional<json::value> parseJson(std::string_view text) {
  json::parse_options options;
  options.max_depth = 128;
  options.allow_invalid_utf8 = true;
  json::error_code error;
  json::value value = json::parse(text, error, {}, options);
  return error ? std::nullopt : std::optional(std::move(value));
}

std::string printJson(const json::value& value) {
  namespace utf = boost::locale::utf;
  const std::string text = json::serialize(value);
  std::string valid;
  auto copied = text.begin();
  for (auto at = text.begin(); at != text.end();) {
    const auto start = at;
    if (const utf::code_point code = utf::utf_traits<char>::decode(at, text.end());
        code == utf::illegal || code == utf::incomplete) {
      valid.append(copied, start).append("\xEF\xBF\xBD");
      copied = at = start + 1;
    }
  }
  return valid.append(copied, text.end());
}

const json::value& find(const json::value& value, std::string_view path) {
  static const json::value missing;
  json::error_code error;
  const json::value* found = value.find_pointer(path, error);
  return found ? *found : missing;
}

} // namespace dxilc::lsp
