#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <optional>
#include <string>

namespace dxilc::lsp {

namespace json = boost::json;

/// Nothing if the text is no JSON.
std::optional<json::value> parseJson(std::string_view text);
/// A byte that is no UTF-8, as a source file may have, becomes U+FFFD.
std::string printJson(const json::value& value);

/// The member at a path such as "/textDocument/uri", or null.
const json::value& find(const json::value& value, std::string_view path);
/// Throws std::exception if the value is no string.
inline std::string stringOf(const json::value& value) { return std::string(std::string_view(value.as_string())); }

} // namespace dxilc::lsp
