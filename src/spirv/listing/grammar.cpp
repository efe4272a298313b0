#include "spirv/listing/grammar.h"

#include <algorithm>
#include <string>
#include <utility>

namespace dxilc::spirv {
namespace {

/// CMakeLists.txt makes it, and describes it.
constexpr char condensedGrammar[] =
#include <grammar.inc>
    ;

std::string_view takeUpTo(std::string_view& text, char separator) {
  const std::string_view first = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(first.size() + 1, text.size()));
  return first;
}

std::map<std::string_view, Enumeration> readGrammar() {
  std::map<std::string_view, Enumeration> kinds;
  Enumeration* current = &kinds[""];
  for (std::string_view text = condensedGrammar; !text.empty();) {
    std::string_view line = takeUpTo(text, '\n');
    const std::string_view name = takeUpTo(line, ' ');
    if (name.starts_with('#') && name.ends_with("Enum")) {
      current = &kinds[takeUpTo(line, ' ')];
      current->isMask = name == "#BitEnum";
    } else if (!name.empty() && !name.starts_with('#')) {
      Production production{name};
      u32 value = 0;
      // The grammar gives the value before the operands, or after them.
      while (!line.empty()) {
        const std::string_view word = takeUpTo(line, ' ');
        if (word[0] <= '9')
          value = std::stoul(std::string(word), nullptr, 0);
        else
          production.operands.push_back(word);
      }
      // Of several names for one value, the one that Khronos has adopted is best known.
      Production& known = current->values[value];
      if (known.name.empty() || (known.name.ends_with("NV") && !name.ends_with("NV")))
        known = std::move(production);
    }
  }
  return kinds;
}

} // namespace

const Enumeration* enumerationNamed(std::string_view kind) {
  static const std::map<std::string_view, Enumeration> kinds = readGrammar();
  const auto found = kinds.find(kind);
  return found == kinds.end() ? nullptr : &found->second;
}

} // namespace dxilc::spirv
