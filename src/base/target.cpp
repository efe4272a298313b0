#include "base/target.h"

#include <algorithm>

namespace dxilc {
namespace {

struct StageSpelling {
  std::string_view name;
  std::string_view profilePrefix;
};

/// Indexed by Stage.
constexpr StageSpelling stageSpellings[] = {
    {"pixel", "ps"},    {"vertex", "vs"},  {"geometry", "gs"},      {"hull", "hs"}, {"domain", "ds"}, {"compute", "cs"},
    {"library", "lib"}, {"raygeneration"}, {"intersection"},        {"anyhit"},     {"closesthit"},   {"miss"},
    {"callable"},       {"mesh", "ms"},    {"amplification", "as"}, {"node"}};
static_assert(std::size(stageSpellings) == static_cast<size_t>(Stage::Invalid));

StageSpelling spellingOfStage(Stage stage) {
  return stage < Stage::Invalid ? stageSpellings[static_cast<u8>(stage)] : StageSpelling{"invalid"};
}

std::optional<Stage> stageSpelled(std::string_view text, std::string_view StageSpelling::*form) {
  const StageSpelling* found = std::ranges::find(stageSpellings, text, form);
  if (text.empty() || found == std::end(stageSpellings))
    return std::nullopt;
  return static_cast<Stage>(found - stageSpellings);
}

} // namespace

std::string_view stageName(Stage stage) { return spellingOfStage(stage).name; }
std::string_view profilePrefixOf(Stage stage) { return spellingOfStage(stage).profilePrefix; }

std::optional<Stage> stageOfName(std::string_view name) { return stageSpelled(name, &StageSpelling::name); }
std::optional<Stage> stageOfProfilePrefix(std::string_view prefix) {
  return stageSpelled(prefix, &StageSpelling::profilePrefix);
}

} // namespace dxilc
