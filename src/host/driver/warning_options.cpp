#include "host/driver/warning_options.h"

namespace dxilc::driver {
namespace {

bool removePrefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

/// Takes what follows -W. False if it names a warning that is not known.
bool applyWarningOption(WarningLevels& levels, std::string_view name) {
  const bool isPositive = !removePrefix(name, "no-");
  if (name == "error") {
    levels.setAllAreErrors(isPositive);
    return true;
  }
  if (name.starts_with("fatal-errors"))
    return true;
  const bool choosesError = removePrefix(name, "error=") || removePrefix(name, "error-");
  const std::optional<WarningSet> set = name == "everything" && !isPositive ? allWarnings : warningsNamed(name);
  if (!set)
    return name.empty();
  if (choosesError && isPositive)
    levels.makeErrors(*set);
  else if (choosesError)
    levels.makeWarnings(*set);
  else if (isPositive)
    levels.enable(*set);
  else
    levels.disable(*set);
  return true;
}

} // namespace

void configureDiagnostics(Diagnostics& diagnostics, const Options& options) {
  diagnostics.setErrorLimit(options.errorLimit);
  WarningLevels& levels = diagnostics.latestLevels();
  if (options.suppressWarnings)
    levels.suppress();
  std::vector<std::string_view> unknown;
  for (const std::string_view name : options.warningOptions)
    if (!applyWarningOption(levels, name))
      unknown.push_back(name);
  // A build that names another compiler's warning must not fail for it.
  levels.makeWarnings(*warningsNamed(optionNameOf(Warning::UnknownWarningOption)));
  for (const std::string_view name : unknown)
    diagnostics.warning(Warning::UnknownWarningOption, SourceLoc::None, "'-W{}' names no warning, and has no effect",
                        name);
}

} // namespace dxilc::driver
