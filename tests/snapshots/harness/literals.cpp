#include "snapshots/harness/literals.h"

#include "snapshots/harness/text.h"

#include <algorithm>

namespace dxilc::test {
namespace {

void skipPast(std::string_view& rest, std::string_view end) {
  rest.remove_prefix(contains(rest, end) ? rest.find(end) + end.size() : rest.size());
}

std::string takeQuoted(std::string_view& rest) {
  std::string text;
  size_t at = 1;
  for (; rest.at(at) != '"'; ++at) {
    const bool isEscaped = rest[at] == '\\';
    at += isEscaped;
    text += isEscaped && rest[at] == 'n' ? '\n' : rest[at];
  }
  rest.remove_prefix(at + 1);
  return text;
}

} // namespace

std::vector<StringLiteral> stringLiteralsIn(std::string_view source) {
  std::vector<StringLiteral> literals;
  bool followsLiteral = false;
  for (std::string_view rest = source; !rest.empty();) {
    const char first = rest[0];
    if (first == '"') {
      if (!followsLiteral)
        literals.push_back({static_cast<int>(std::count(source.data(), rest.data(), '\n')) + 1});
      literals.back().text += takeQuoted(rest);
    } else if (rest.starts_with("//")) {
      skipPast(rest, "\n");
    } else if (rest.starts_with("assert(")) {
      skipPast(rest, ");\n");
    } else if (rest.starts_with("R\"")) {
      skipPast(rest, ')' + std::string(rest.substr(2, rest.find('(') - 2)) + '"');
    } else {
      rest.remove_prefix(rest.starts_with("'\"'") ? 3 : 1);
    }
    followsLiteral = first == '"' || (followsLiteral && (first == ' ' || first == '\n'));
  }
  return literals;
}

} // namespace dxilc::test
