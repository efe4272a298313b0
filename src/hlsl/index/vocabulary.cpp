#include "hlsl/index/vocabulary.h"

#include "base/format.h"
#include "ops/semantics.h"

#include <algorithm>

namespace dxilc::index {
namespace {

Words matrixSwizzleNames(const sema::Type* type, std::string_view typed) {
  const std::string_view earlier = typed.substr(0, typed.empty() ? 0 : typed.rfind('_'));
  Words names;
  for (u32 row = 0; row < type->rows; ++row)
    for (u32 column = 0; column < type->columns; ++column) {
      if (earlier.empty() || earlier.starts_with("_m"))
        names.push_back(fmt::format("{}_m{}{}", earlier, row, column));
      if (!earlier.starts_with("_m"))
        names.push_back(fmt::format("{}_{}{}", earlier, row + 1, column + 1));
    }
  return names;
}

} // namespace

Words keywordNames() {
  return {
#define KEYWORD(name, spelling) spelling,
#include "hlsl/preprocess/tokens.def"
#define MODIFIER(name, spelling) spelling,
#include "hlsl/syntax/modifiers.def"
#undef MODIFIER
  };
}

Words directiveNames() {
  return {"define", "elif",    "else", "endif",  "error", "if",     "ifdef",
          "ifndef", "include", "line", "pragma", "undef", "warning"};
}

Words semanticNames() {
  Words names{"register", "packoffset", "read",     "write",       "POSITION",     "NORMAL",
              "TANGENT",  "BINORMAL",   "TEXCOORD", "BLENDWEIGHT", "BLENDINDICES", "COLOR"};
  for (u8 kind = 1; kind < static_cast<u8>(ops::SemanticKind::Invalid); ++kind)
    if (const std::string_view name = ops::systemValueName(ops::SemanticKind{kind}); !name.empty())
      names.emplace_back(name);
  return names;
}

Words attributeNames(bool isAfterVk) {
  static constexpr std::string_view spellings[] = {
#define ATTRIBUTE(name, spelling, ...) spelling,
#include "hlsl/sema/attributes.def"
#undef ATTRIBUTE
  };
  constexpr std::string_view qualifier = "vk::";
  Words names;
  for (const std::string_view spelling : spellings)
    if (!isAfterVk || spelling.starts_with(qualifier))
      names.emplace_back(spelling.substr(isAfterVk ? qualifier.size() : 0));
  return names;
}

Words swizzleNames(const sema::Type* type, std::string_view typed) {
  constexpr size_t longest = 4;
  if (type->is(sema::TypeKind::Matrix))
    return matrixSwizzleNames(type, typed);
  Words names;
  for (const std::string_view all : {"xyzw", "rgba"}) {
    const std::string_view letters = all.substr(0, sema::isLongVector(type) ? 0 : type->columns);
    for (const char letter : letters)
      names.emplace_back(1, letter);
    for (size_t length = 2; length <= letters.size(); ++length)
      names.emplace_back(letters.substr(0, length));
    if (typed.empty() || typed.size() > longest || typed.find_first_not_of(letters) != typed.npos)
      continue;
    size_t next = names.size();
    for (names.emplace_back(typed); names[next].size() < longest; ++next)
      for (const char letter : letters)
        names.push_back(names[next] + letter);
  }
  return names;
}

} // namespace dxilc::index
