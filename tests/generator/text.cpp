#include "generator/text.h"

#include <algorithm>

namespace dxilc::generator {

std::string joined(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts)
    text += part;
  return text;
}

void appendToList(std::string& list, std::string_view item) { list.append(list.empty() ? "" : ", ").append(item); }

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size()))
    result.append(text.substr(0, at)).append(to);
  return result.append(text);
}

std::string indented(std::string_view text) {
  std::string out;
  size_t depth = 0;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n') + 1);
    depth -= line.starts_with('}');
    out.append(2 * depth, ' ').append(line);
    depth += line.ends_with("{\n");
    text.remove_prefix(line.size());
  }
  return out;
}

std::string_view headline(std::string_view message) {
  if (const size_t error = message.find("error"); error != std::string_view::npos)
    message.remove_prefix(error);
  else if (const size_t colon = message.find(":\n"); colon != std::string_view::npos)
    message.remove_prefix(colon + 2);
  return message.substr(0, message.find('\n'));
}

} // namespace dxilc::generator
