#include "host/driver/text_outputs.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

namespace dxilc::driver {
namespace {

/// The listing holds names from the source, so each line is a comment of its own that nothing in it can end or extend.
void appendAsComment(std::string& out, std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::string_view trimmed = line.substr(0, line.find_last_not_of(" \t\f\v") + 1);
    const bool wouldSplice = trimmed.ends_with('\\') || trimmed.ends_with("?\?/");
    appendFormat(out, "//{}{}{}\n", trimmed.empty() ? "" : " ", trimmed, wouldSplice ? " ;" : "");
  }
}

void appendMakePath(std::string& out, std::string_view path) {
  size_t backslashes = 0;
  for (const char c : path) {
    if (c == ' ' || c == '\t' || c == '#')
      out.append(backslashes + 1, '\\');
    else if (c == '$')
      out += '$';
    backslashes = c == '\\' ? backslashes + 1 : 0;
    out += c;
  }
}

template <class Unit> std::string encodeWithMark(const std::string& utf8) {
  const std::basic_string<Unit> units = Unit{0xFEFF} + boost::locale::conv::utf_to_utf<Unit>(utf8);
  return {reinterpret_cast<const char*>(units.data()), units.size() * sizeof(Unit)};
}

} // namespace

std::string makeHeader(std::span<const u8> container, std::string_view listing, std::string_view variable) {
  constexpr size_t bytesPerLine = 12;
  std::string text;
  appendAsComment(text, listing);
  appendFormat(text, "\nconst unsigned char {}[] = {{", variable);
  for (size_t at = 0; at < container.size(); ++at) {
    text += at % bytesPerLine == 0 ? "\n  0x" : " 0x";
    text += "0123456789abcdef"[container[at] >> 4];
    text += "0123456789abcdef"[container[at] & 15];
    text += at + 1 < container.size() ? "," : "";
  }
  return text + "\n};\n";
}

std::optional<std::string> makeDependencyRule(std::string_view target, std::span<const std::string> prerequisites) {
  const auto hasLineBreak = [](std::string_view path) { return path.find_first_of("\r\n") != std::string_view::npos; };
  if (hasLineBreak(target) || std::any_of(prerequisites.begin(), prerequisites.end(), hasLineBreak))
    return std::nullopt;
  std::string rule;
  appendMakePath(rule, target);
  std::string_view separator = ": ";
  for (const std::string& path : prerequisites) {
    rule += std::exchange(separator, " \\\n ");
    appendMakePath(rule, path);
  }
  return rule + '\n';
}

std::string encodeText(std::string utf8, TextEncoding encoding) {
  if (encoding == TextEncoding::Utf8)
    return utf8;
  return encoding == TextEncoding::Utf16 ? encodeWithMark<char16_t>(utf8) : encodeWithMark<char32_t>(utf8);
}

} // namespace dxilc::driver
