#include "base/diagnostics.h"

namespace dxilc {

std::string_view optionNameOf(Warning group) {
  static constexpr std::string_view names[] = {
#define WARNING(name, option, enabled) option,
#include "base/warnings.def"
#undef WARNING
  };
  return names[static_cast<size_t>(group)];
}

Diagnostics::Diagnostics() {
#define WARNING(name, option, enabled) setSeverity(Warning::name, (enabled) ? Severity::Warning : Severity::Ignored);
#include "base/warnings.def"
#undef WARNING
}

Severity Diagnostics::severityOf(Warning group, SourceLoc /*loc*/) const {
  return severities_[static_cast<size_t>(group)];
}

void Diagnostics::report(Severity severity, Warning group, SourceLoc loc, fmt::string_view pattern,
                         fmt::format_args args) {
  constexpr u32 errorLimit = 20;
  if (severity != Severity::Note)
    droppedLast_ = severity == Severity::Ignored;
  if (droppedLast_)
    return;
  if (severity == Severity::Error && ++errorCount_ > errorLimit) {
    all_.push_back({Severity::Error, Warning::Unnamed, SourceLoc::None, "too many errors, stopping now"});
    throw CompileAborted{};
  }
  all_.push_back({severity, group, loc, fmt::vformat(pattern, args)});
}

} // namespace dxilc
