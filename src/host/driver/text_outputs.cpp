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

enum class RuleSide : u8 { Target, Prerequisite };

/// What make takes for the character, if it has a meaning of its own there. Ninja reads the same spellings of a space,
/// `#`, `$` and `:`. It has none for `;` and `|`, and takes such a file for one that has changed.
std::string_view escapeInRule(char c, RuleSide side) {
  switch (c) {
  case ' ': return "\\ ";
  case '\t': return "\\\t";
  case '#': return "\\#";
  case '$': return "$$";
  case ':': return "\\:";
  case ';': return R"(\\\;)"; // Make looks for a recipe twice, before and after it expands the line.
  case '|': return side == RuleSide::Prerequisite ? "\\|" : "";
  case '%': return side == RuleSide::Target ? "\\%" : "";
  default: return {};
  }
}

bool startsWithDrive(std::string_view path) { return path.find(":/") == 1 || path.find(":\\") == 1; }

std::string pathInRule(std::string_view path, RuleSide side) {
  std::string out(path.substr(0, startsWithDrive(path) ? 2 : 0));
  size_t backslashes = 0;
  for (const char c : path.substr(out.size())) {
    const std::string_view escape = escapeInRule(c, side);
    if (escape.starts_with('\\'))
      out.append(backslashes, '\\');
    out += escape.empty() ? std::string_view(&c, 1) : escape;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return out;
}

/// Make takes a line for an assignment if its target or its first prerequisite holds a `=`.
std::string startOfRule(std::string_view target, std::string_view firstPrerequisite) {
  std::string start = pathInRule(target, RuleSide::Target) + ':';
  // Generators such as CMake give absolute paths, and read the rule with a parser that knows no functions.
  if (target.find('=') != std::string_view::npos && (target.starts_with('/') || startsWithDrive(target)))
    return start;
  for (size_t at = start.size(); at-- > 0;)
    if (start[at] == '=')
      start.replace(at, 1, "$(strip =)");
  // This variable is empty for make, and ninja skips its name.
  return firstPrerequisite.find('=') == std::string_view::npos ? start : start + " $^";
}

bool isInIdentifier(char c) { return c == '_' || (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z'); }

bool isIdentifierOfC(std::string_view name) {
  constexpr std::string_view keywords =
      " alignas alignof auto bool break case char const constexpr continue default do double else enum extern false "
      "float for goto if inline int long nullptr register restrict return short signed sizeof static static_assert "
      "struct switch thread_local true typedef typeof union unsigned void volatile while ";
  return !name.empty() && (name[0] < '0' || name[0] > '9') && std::ranges::all_of(name, isInIdentifier) &&
         keywords.find(fmt::format(" {} ", name)) == std::string_view::npos;
}

template <class Unit> std::string encodeWithMark(const std::string& utf8) {
  const std::basic_string<Unit> units = Unit{0xFEFF} + boost::locale::conv::utf_to_utf<Unit>(utf8);
  return {reinterpret_cast<const char*>(units.data()), units.size() * sizeof(Unit)};
}

} // namespace

bool isHeaderVariable(std::string_view name) {
  const size_t scopeEnd = name.find("::");
  return isIdentifierOfC(name.substr(0, scopeEnd)) &&
         (scopeEnd == std::string_view::npos || isHeaderVariable(name.substr(scopeEnd + 2)));
}

std::string headerVariableFor(std::string_view entryPoint) {
  std::string name = "g_";
  for (const char c : entryPoint.empty() ? "library" : entryPoint)
    if (isInIdentifier(c) || !name.ends_with('_'))
      name += isInIdentifier(c) ? c : '_';
  return name;
}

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
  std::string rule = startOfRule(target, prerequisites.empty() ? std::string_view() : prerequisites.front());
  std::string_view separator = " ";
  for (const std::string& path : prerequisites)
    rule.append(std::exchange(separator, " \\\n ")).append(pathInRule(path, RuleSide::Prerequisite));
  return rule + '\n';
}

std::string encodeText(std::string utf8, TextEncoding encoding) {
  if (encoding == TextEncoding::Utf8)
    return utf8;
  return encoding == TextEncoding::Utf16 ? encodeWithMark<char16_t>(utf8) : encodeWithMark<char32_t>(utf8);
}

} // namespace dxilc::driver
