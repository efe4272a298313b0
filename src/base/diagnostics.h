#pragma once

#include "base/damage.h"
#include "base/format.h"
#include "base/source_location.h"
#include "base/warnings.h"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dxilc {

/// An edit that would mend a mistake.
struct Fix {
  SourceRange range;
  std::string text;
  /// Whether the text goes after the range, and not in its place.
  bool appends = false;
};

/// A name that may have been meant. Among the arguments of a message it reads "; did you mean 'x'?", or nothing if it
/// is empty, and gives the message a fix that puts it in place of the token.
struct Suggestion {
  std::string name;
};

struct Diagnostic {
  Severity severity;
  Warning group;
  SourceLoc loc;
  std::string message;
  /// What it is about, if that is more than the token at `loc`.
  SourceRange range;
  std::optional<Fix> fix;
};

/// Thrown to end a compile whose cause is already among the diagnostics.
struct CompileAborted {};

/// Collects the messages of one compile.
class Diagnostics {
public:
  template <class... Args> void error(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    report(Severity::Error, Warning::Unnamed, loc, pattern, fmt::make_format_args(args...));
    (takeFix(loc, args), ...);
  }

  /// Reports an error and throws CompileAborted.
  template <class... Args> [[noreturn]] void fatal(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    report(Severity::Error, Warning::Unnamed, loc, pattern, fmt::make_format_args(args...));
    throw CompileAborted{};
  }

  template <class... Args>
  void warning(Warning group, SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    report(severityOf(group, loc), group, loc, pattern, fmt::make_format_args(args...));
    (takeFix(loc, args), ...);
  }

  /// Adds to the last error or warning, and is dropped if that was.
  template <class... Args> void note(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    report(Severity::Note, Warning::Unnamed, loc, pattern, fmt::make_format_args(args...));
  }

  /// Whether the last message other than a note is at `loc`, and has no range yet.
  bool awaitsRange(SourceLoc loc) const {
    return !droppedLast_ && !all_.empty() && all_[last_].loc == loc && all_[last_].range.first == SourceLoc::None;
  }
  /// These add to that message, unless it was dropped.
  void underline(SourceRange range);
  void offerFix(Fix fix);

  /// Messages at damaged tokens are dropped.
  Damage& damage() { return damage_; }
  /// Counts an error that only follows from an earlier one, and is not shown.
  void echo() {
    ++errorCount_;
    droppedLast_ = true;
  }
  /// Counts an echo, if a fault in the use of this name would be one.
  bool excuses(Symbol name, SourceLoc loc) { return damage_.doubtsName(name, loc) && (echo(), true); }

  /// Reports again what an earlier compile did.
  void repeat(std::span<const Diagnostic> diagnostics);
  /// Whether `all` holds no error, and every warning that was reported.
  bool mayBeRepeated() const { return !hasErrors() && warningCount_ <= maxWarnings; }

  Severity severityOf(Warning group, SourceLoc loc) const;
  bool isOnAnywhere(Warning group) const;
  const WarningLevels& initialLevels() const { return initialLevels_; }
  /// Those of the whole source, or of what follows the last `changeLevelsAt`.
  WarningLevels& latestLevels() { return regions_.empty() ? initialLevels_ : regions_.back().levels; }
  /// Gives warnings other levels from some moment on, as a pragma does. Moments must come in order.
  void changeLevelsAt(SourceMoment moment, WarningLevels levels) { regions_.push_back({moment, levels}); }
  /// One more error than this aborts the compile.
  void setErrorLimit(u32 limit) { errorLimit_ = limit; }
  static constexpr u32 noLimit = ~0U;

  bool hasErrors() const { return errorCount_ != 0; }
  /// With the echoes, and without them.
  u32 errorCount() const { return errorCount_; }
  u32 shownErrorCount() const { return shownErrorCount_; }
  const std::vector<Diagnostic>& all() const { return all_; }

private:
  static constexpr u32 maxWarnings = 10'000;

  struct Region {
    SourceMoment start;
    WarningLevels levels;
  };

  void report(Severity severity, Warning group, SourceLoc loc, fmt::string_view pattern, fmt::format_args args);
  template <class T> void takeFix(SourceLoc, const T&) {}
  void takeFix(SourceLoc loc, const Suggestion& suggestion);

  std::vector<Diagnostic> all_;
  /// The index of the last that is no note.
  size_t last_ = 0;
  Damage damage_;
  WarningLevels initialLevels_;
  std::vector<Region> regions_;
  u32 errorLimit_ = 20;
  u32 errorCount_ = 0;
  u32 shownErrorCount_ = 0;
  u32 warningCount_ = 0;
  bool droppedLast_ = false;
};

} // namespace dxilc

template <> struct fmt::formatter<dxilc::Suggestion> {
  constexpr auto parse(format_parse_context& context) { return context.begin(); }
  format_context::iterator format(const dxilc::Suggestion& suggestion, format_context& context) const;
};
