#pragma once

#include "base/format.h"
#include "base/source_location.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace dxilc {

enum class Severity : u8 { Ignored, Note, Warning, Error };

enum class Warning : u8 {
#define WARNING(name, option, enabled) name,
#include "base/warnings.def"
#undef WARNING
  Count
};

/// The name that follows -W.
std::string_view optionNameOf(Warning group);

struct Diagnostic {
  Severity severity;
  Warning group;
  SourceLoc loc;
  std::string message;
};

/// Thrown to end a compile whose cause is already among the diagnostics.
struct CompileAborted {};

/// Collects the messages of one compile.
class Diagnostics {
public:
  Diagnostics();

  template <class... Args> void error(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    report(Severity::Error, Warning::Unnamed, loc, pattern, fmt::make_format_args(args...));
  }

  /// Reports an error and throws CompileAborted.
  template <class... Args> [[noreturn]] void fatal(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    report(Severity::Error, Warning::Unnamed, loc, pattern, fmt::make_format_args(args...));
    throw CompileAborted{};
  }

  template <class... Args>
  void warning(Warning group, SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    report(severityOf(group, loc), group, loc, pattern, fmt::make_format_args(args...));
  }

  /// Adds to the last error or warning, and is dropped if that was.
  template <class... Args> void note(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    report(Severity::Note, Warning::Unnamed, loc, pattern, fmt::make_format_args(args...));
  }

  void setSeverity(Warning group, Severity severity) { severities_[static_cast<size_t>(group)] = severity; }
  Severity severityOf(Warning group, SourceLoc loc) const;

  bool hasErrors() const { return errorCount_ != 0; }
  u32 errorCount() const { return errorCount_; }
  const std::vector<Diagnostic>& all() const { return all_; }

private:
  void report(Severity severity, Warning group, SourceLoc loc, fmt::string_view pattern, fmt::format_args args);

  std::vector<Diagnostic> all_;
  std::array<Severity, static_cast<size_t>(Warning::Count)> severities_;
  u32 errorCount_ = 0;
  bool droppedLast_ = false;
};

} // namespace dxilc
