#include "host/driver/warning_options.h"

#include "base/spelling.h"

namespace dxilc::driver {
namespace {

bool removePrefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

/// Takes what follows -W. Returns the name in it if that is not known.
std::string_view applyWarningOption(WarningLevels& levels, std::string_view name) {
  const bool isPositive = !removePrefix(name, "no-");
  if (name == "error") {
    levels.setAllAreErrors(isPositive);
    return {};
  }
  if (name.starts_with("fatal-errors"))
    return {};
  const bool choosesError = removePrefix(name, "error=") || removePrefix(name, "error-");
  const std::optional<WarningSet> set = name == "everything" && !isPositive ? allWarnings : warningsNamed(name);
  if (!set)
    return name;
  if (choosesError && isPositive)
    levels.makeErrors(*set);
  else if (choosesError)
    levels.makeWarnings(*set);
  else if (isPositive)
    levels.enable(*set);
  else
    levels.disable(*set);
  return {};
}

} // namespace

void configureDiagnostics(Diagnostics& diagnostics, const Options& options) {
  diagnostics.setErrorLimit(options.errorLimit);
  WarningLevels& levels = diagnostics.latestLevels();
  if (options.suppressWarnings)
    levels.suppress();
  std::vector<std::pair<std::string_view, std::string>> misspelt;
  for (const std::string_view option : options.warningOptions) {
    // Builds name hundreds of warnings of C and C++, so only a name that is nearly one of HLSL's is a mistake.
    const std::string_view name = applyWarningOption(levels, option);
    if (const std::string_view meant = name.empty() ? name : warningNameNear(name); !meant.empty())
      misspelt.emplace_back(option, fmt::format("-W{}{}", option.substr(0, option.size() - name.size()), meant));
  }
  // As in DXC, no build fails for it.
  levels.makeWarnings(*warningsNamed(optionNameOf(Warning::UnknownWarningOption)));
  for (const auto& [option, meant] : misspelt)
    diagnostics.warning(Warning::UnknownWarningOption, SourceLoc::None, "'-W{}' names no warning, and has no effect{}",
                        option, didYouMean(meant));
}

} // namespace dxilc::driver
