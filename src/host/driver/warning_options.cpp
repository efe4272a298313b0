#include "host/driver/warning_options.h"

namespace dxilc::driver {
namespace {

struct WarningChoice {
  bool isOn = false;
  /// Unset to follow -WX.
  std::optional<bool> isError;
};

bool removePrefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

bool namesGroup(std::string_view name, Warning group) {
  // As in DXC, -Wconversion holds the narrower kinds of conversion.
  const std::string_view own = optionNameOf(group);
  return name == own || name == "everything" || (name == "all" && group == Warning::UnknownPragmas) ||
         (name == "conversion" && own.ends_with("-conversion"));
}

} // namespace

void configureDiagnostics(Diagnostics& diagnostics, const Options& options) {
  diagnostics.setErrorLimit(options.errorLimit);
  if (options.suppressWarnings)
    diagnostics.suppressWarnings();

  for (u8 index = 0; index < static_cast<u8>(Warning::Count); ++index) {
    const Warning group{index};
    const Severity initial = diagnostics.severityOf(group, SourceLoc::None);
    WarningChoice choice{initial != Severity::Ignored};
    bool allAreErrors = false;
    for (std::string_view name : options.warningOptions) {
      const bool isPositive = !removePrefix(name, "no-");
      if (name == "error") {
        allAreErrors = isPositive;
      } else if (removePrefix(name, "error=")) {
        if (namesGroup(name, group))
          choice = {choice.isOn || isPositive, isPositive};
      } else if (!name.empty() && namesGroup(name, group)) {
        choice.isOn = isPositive;
      }
    }
    const bool isError =
        choice.isError.value_or(initial == Severity::Error || (allAreErrors && !options.suppressWarnings));
    diagnostics.setSeverity(group, !choice.isOn ? Severity::Ignored : isError ? Severity::Error : Severity::Warning);
  }
}

} // namespace dxilc::driver
