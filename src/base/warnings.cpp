#include "base/warnings.h"

#include "base/spelling.h"
#include "base/text.h"

#include <vector>

namespace dxilc {
namespace {

enum class InitialLevel : u8 { ByName, Off, Advice, On, Error };

struct WarningRow {
  std::string_view name;
  InitialLevel level;
  std::string_view widerNames;
};

constexpr WarningRow warningRows[] = {
#define WARNING(enumerator, name, level, widerNames) {name, InitialLevel::level, widerNames},
#include "base/warnings.def"
#undef WARNING
};
static_assert(std::size(warningRows) <= 64);

/// What a shader's build may ask of DXC, though dxilc gives no such warning.
constexpr std::string_view namesWithoutEffect =
    "absolute-value bitfield-constant-conversion bitwise-op-parentheses bool-conversion c++11-compat "
    "c++11-long-long c++11-narrowing c++14-extensions c++1y-extensions c++1z-extensions c++98-compat "
    "c++98-compat-pedantic char-subscripts comment comments conditional-uninitialized const-expr-overflow "
    "constant-logical-operand covered-switch-default dangling-else deprecated deprecated-declarations "
    "division-by-zero documentation double-promotion dx9-deprecation empty-body enum-compare enum-conversion extra "
    "extra-semi float-conversion float-equal format gnu gnu-anonymous-struct gnu-folding-constant "
    "gnu-static-float-init gnu-zero-variadic-macro-arguments header-guard hlsl-202x-extensions hlsl-availability "
    "hlsl-availability-constant hlsl-barrier hlsl-groupshared-202x hlsl-legacy-literal ignored-qualifiers "
    "implicit-fallthrough infinite-recursion inline-asm int-conversion integer-overflow invalid-pp-token "
    "invalid-source-encoding keyword-macro logical-not-parentheses logical-op-parentheses long-long loop-analysis "
    "microsoft mismatched-tags misplaced-attributes missing-braces missing-field-initializers missing-prototypes "
    "multichar narrowing newline-eof null-character old-style-cast packoffset-override parentheses-equality "
    "payload-access-call payload-access-perf payload-access-trace pedantic reserved-id-macro self-assign "
    "semantic-identifier-collision shadow shift-count-negative shift-count-overflow shift-op-parentheses "
    "shift-overflow shorten-64-to-32 sign-compare sign-conversion sometimes-uninitialized specifier-override "
    "static-float-init structurize-exits-lifetime-markers-conflict switch switch-bool switch-default switch-enum "
    "system-headers tautological-compare tautological-constant-out-of-range-compare undef undefined-inline "
    "undefined-internal unreachable-code unsequenced unused-const-variable unused-function "
    "unused-local-typedef unused-macros unused-parameter unused-result variadic-macros "
    "vector-conversion vk-emulated-features vk-ignored-features zero-length-array";

template <class Test> constexpr WarningSet warningsWhere(Test test) {
  WarningSet set = 0;
  for (size_t i = 0; i < std::size(warningRows); ++i)
    set |= WarningSet{test(warningRows[i])} << i;
  return set;
}

template <InitialLevel Level>
constexpr WarningSet initially = warningsWhere([](const WarningRow& row) { return row.level == Level; });

} // namespace

std::string_view optionNameOf(Warning warning) { return warningRows[static_cast<size_t>(warning)].name; }

std::optional<WarningSet> warningsNamed(std::string_view optionName) {
  if (optionName.empty())
    return std::nullopt;
  if (optionName == "everything")
    return allWarnings & ~initially<InitialLevel::ByName>;
  const WarningSet set = warningsWhere(
      [&](const WarningRow& row) { return row.name == optionName || isAmong(optionName, row.widerNames); });
  return set != 0 || isAmong(optionName, namesWithoutEffect) ? std::optional(set) : std::nullopt;
}

std::string_view warningNameNear(std::string_view optionName) {
  // Clang has these too, and many for the versions of C++ that differ in a digit.
  if (optionName.starts_with("c++") ||
      isAmong(optionName,
              "bool-conversions c11-extensions format=2 int-conversions unused-local-typedefs vector-conversions"))
    return {};
  std::vector<std::string_view> names{"error", "everything"};
  const auto addWords = [&](std::string_view words) {
    for (; !words.empty(); words.remove_prefix(std::min(names.back().size() + 1, words.size())))
      names.push_back(words.substr(0, words.find(' ')));
  };
  for (const WarningRow& row : warningRows) {
    // A name may be cut short, as in -Wuninit.
    if (optionName.size() > 4 && row.name.starts_with(optionName))
      return row.name;
    addWords(row.name);
    addWords(row.widerNames);
  }
  addWords(namesWithoutEffect);
  constexpr size_t mostEdits = 2;
  return closestSpelling(optionName, names, mostEdits);
}

WarningLevels::WarningLevels()
    : enabled_(~(initially<InitialLevel::Off> | initially<InitialLevel::ByName>)),
      errors_(initially<InitialLevel::Error>), spared_(initially<InitialLevel::Advice>) {}

Severity WarningLevels::severityOf(Warning warning) const {
  const auto isIn = [warning](WarningSet set) { return (set >> static_cast<unsigned>(warning) & 1) != 0; };
  if (isIn(errors_))
    return Severity::Error;
  if (!isIn(enabled_) || isSuppressed_)
    return Severity::Ignored;
  return allAreErrors_ && !isIn(spared_) ? Severity::Error : Severity::Warning;
}

} // namespace dxilc
