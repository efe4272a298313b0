#include "base/diagnostics.h"

#include <algorithm>

namespace dxilc {

std::string_view optionNameOf(Warning group) {
  static constexpr std::string_view names[] = {
#define WARNING(name, option, enabled) option,
#include "base/warnings.def"
#undef WARNING
  };
  return names[static_cast<size_t>(group)];
}

std::optional<Warning> warningNamed(std::string_view optionName) {
  for (u8 index = 1; index < static_cast<u8>(Warning::Count); ++index)
    if (optionNameOf(Warning{index}) == optionName)
      return Warning{index};
  return std::nullopt;
}

Diagnostics::Diagnostics() : regions_(1) {
#define WARNING(name, option, enabled) setSeverity(Warning::name, (enabled) ? Severity::Warning : Severity::Ignored);
#include "base/warnings.def"
#undef WARNING
}

Severity Diagnostics::severityOf(Warning group, SourceLoc loc) const {
  const auto later = std::partition_point(regions_.begin(), regions_.end(),
                                          [loc](const Region& region) { return region.start.precedes(loc); });
  const Severity severity = std::prev(later)->severities[static_cast<size_t>(group)];
  return severity == Severity::Warning && suppressWarnings_ ? Severity::Ignored : severity;
}

void Diagnostics::report(Severity severity, Warning group, SourceLoc loc, fmt::string_view pattern,
                         fmt::format_args args) {
  constexpr u32 maxWarnings = 10'000;
  if (severity == Severity::Warning && ++warningCount_ > maxWarnings) {
    if (warningCount_ == maxWarnings + 1)
      all_.push_back({Severity::Warning, Warning::Unnamed, loc, "too many warnings; the rest are not shown"});
    severity = Severity::Ignored;
  }
  if (severity != Severity::Note)
    droppedLast_ = severity == Severity::Ignored;
  if (droppedLast_)
    return;
  if (severity == Severity::Error && ++errorCount_ > errorLimit_) {
    all_.push_back({Severity::Error, Warning::Unnamed, SourceLoc::None, "there are too many errors to go on"});
    throw CompileAborted{};
  }
  all_.push_back({severity, group, loc, fmt::vformat(pattern, args)});
}

} // namespace dxilc
