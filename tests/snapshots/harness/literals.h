#pragma once

#include <string>
#include <vector>

namespace dxilc::test {

struct StringLiteral {
  int line;
  std::string text;
};

/// Those of C++ source, with adjacent ones joined. Raw strings and the text of assertions are left out.
std::vector<StringLiteral> stringLiteralsIn(std::string_view source);

} // namespace dxilc::test
