#include "base/diagnostics.h"

#include "base/spelling.h"

#include <algorithm>

namespace dxilc {

Severity Diagnostics::severityOf(Warning group, SourceLoc loc) const {
  if (damage_.at(loc) != Damage::Degree::None)
    return Severity::Ignored;
  const auto later = std::partition_point(regions_.begin(), regions_.end(),
                                          [loc](const Region& region) { return region.start.precedes(loc); });
  return (later == regions_.begin() ? initialLevels_ : std::prev(later)->levels).severityOf(group);
}

bool Diagnostics::isOnAnywhere(Warning group) const {
  const auto isOn = [group](const WarningLevels& levels) { return levels.severityOf(group) != Severity::Ignored; };
  return isOn(initialLevels_) || std::ranges::any_of(regions_, isOn, &Region::levels);
}

void Diagnostics::repeat(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& earlier : diagnostics) {
    report(earlier.severity, earlier.group, earlier.loc, "{}", fmt::make_format_args(earlier.message));
    if (!droppedLast_)
      all_.back() = earlier;
  }
}

void Diagnostics::underline(SourceRange range) {
  if (!droppedLast_)
    all_[last_].range = range;
}

void Diagnostics::offerFix(Fix fix) {
  if (!droppedLast_)
    all_[last_].fix = std::move(fix);
}

void Diagnostics::takeFix(SourceLoc loc, const Suggestion& suggestion) {
  if (!suggestion.name.empty())
    offerFix({{loc, loc}, suggestion.name});
}

void Diagnostics::report(Severity severity, Warning group, SourceLoc loc, fmt::string_view pattern,
                         fmt::format_args args) {
  if (severity == Severity::Error && damage_.at(loc) == Damage::Degree::Everything)
    return echo();
  if (severity == Severity::Warning && ++warningCount_ > maxWarnings) {
    if (warningCount_ == maxWarnings + 1)
      all_.push_back({Severity::Warning, Warning::Unnamed, loc, "too many warnings; the rest are not shown"});
    severity = Severity::Ignored;
  }
  if (severity != Severity::Note)
    droppedLast_ = severity == Severity::Ignored;
  if (droppedLast_)
    return;
  errorCount_ += severity == Severity::Error;
  if (severity == Severity::Error && ++shownErrorCount_ > errorLimit_) {
    if (shownErrorCount_ == errorLimit_ + 1)
      all_.push_back({Severity::Error, Warning::Unnamed, SourceLoc::None, "there are too many errors to go on"});
    throw CompileAborted{};
  }
  if (severity != Severity::Note)
    last_ = all_.size();
  all_.push_back({severity, group, loc, fmt::vformat(pattern, args)});
}

} // namespace dxilc

fmt::format_context::iterator fmt::formatter<dxilc::Suggestion>::format(const dxilc::Suggestion& suggestion,
                                                                        format_context& context) const {
  return format_to(context.out(), "{}", dxilc::didYouMean(suggestion.name));
}
