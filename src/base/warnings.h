#pragma once

#include "base/integers.h"

#include <optional>
#include <string_view>

namespace dxilc {

enum class Severity : u8 { Ignored, Note, Warning, Error };

enum class Warning : u8 {
#define WARNING(name, ...) name,
#include "base/warnings.def"
#undef WARNING
  Count
};

/// A bit for each Warning.
using WarningSet = u64;
constexpr WarningSet allWarnings = lowBits(static_cast<unsigned>(Warning::Count));

/// The name that follows -W, or nothing if the warning has none.
std::string_view optionNameOf(Warning warning);
/// The warnings that a -W name covers, which may be none. Nothing for a name that is not known.
std::optional<WarningSet> warningsNamed(std::string_view optionName);

/// The name that one which is not known was likely meant to be, or nothing.
std::string_view warningNameNear(std::string_view optionName);

/// What options and pragmas have made of each warning.
class WarningLevels {
public:
  WarningLevels();

  Severity severityOf(Warning warning) const;

  /// Those that are errors stay errors.
  void enable(WarningSet set) { enabled_ |= set; }
  void disable(WarningSet set) {
    enabled_ &= ~set;
    errors_ &= ~set;
  }
  void makeErrors(WarningSet set) {
    enabled_ |= set;
    errors_ |= set;
  }
  /// Exempts them from -WX. Those that are errors stay errors.
  void spare(WarningSet set) { spared_ |= set; }
  void makeWarnings(WarningSet set) {
    errors_ &= ~set;
    spare(set);
  }
  /// -WX
  void setAllAreErrors(bool value) { allAreErrors_ = value; }
  /// Drops all but those that are errors by name.
  void suppress() { isSuppressed_ = true; }

  bool operator==(const WarningLevels&) const = default;

private:
  WarningSet enabled_;
  WarningSet errors_;
  WarningSet spared_;
  bool allAreErrors_ = false;
  bool isSuppressed_ = false;
};

} // namespace dxilc
