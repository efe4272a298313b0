#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dxilc::test {

std::string readText(const std::string& path);
/// The files below a folder that have one of the extensions, in order.
std::vector<std::string> filesBelow(const std::string& folder, std::initializer_list<std::string_view> extensions);

std::vector<std::string> splitLines(std::string_view text);
std::string joinLines(std::span<const std::string> lines);
std::string_view trimEnd(std::string_view text);
std::string_view trim(std::string_view text);

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts);
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

} // namespace dxilc::test
