#include "snapshots/harness/text.h"

#include "files/files.h"

#include <algorithm>
#include <filesystem>

namespace dxilc::test {

std::string readText(const std::string& path) {
  const std::vector<u8> bytes = readFile(path);
  return {bytes.begin(), bytes.end()};
}

std::vector<std::string> filesBelow(const std::string& folder, std::initializer_list<std::string_view> extensions) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    if (std::ranges::count(extensions, entry.path().extension().string()) != 0)
      paths.push_back(entry.path().generic_string());
  std::ranges::sort(paths);
  return paths;
}

std::vector<std::string> splitLines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    lines.emplace_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

std::string joinLines(std::span<const std::string> lines) {
  std::string text;
  for (const std::string& line : lines)
    text.append(line) += '\n';
  return text;
}

std::string_view trimEnd(std::string_view text) { return text.substr(0, text.find_last_not_of(' ') + 1); }

std::string_view trim(std::string_view text) {
  return trimEnd(text.substr(std::min(text.find_first_not_of(' '), text.size())));
}

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

} // namespace dxilc::test
