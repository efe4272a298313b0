#pragma once

#include <string>
#include <string_view>

namespace dxilc::generator {

/// Unlike the operands of `+`, parts in braces are evaluated in order, so each may draw random numbers.
std::string joined(std::initializer_list<std::string_view> parts);
/// With a comma, unless the list is empty.
void appendToList(std::string& list, std::string_view item);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
/// By the braces that end and start lines.
std::string indented(std::string_view text);
/// The line of a compiler's message that says most.
std::string_view headline(std::string_view message);

} // namespace dxilc::generator
