#pragma once

#include "base/source_location.h"
#include "base/symbols.h"

#include <vector>

namespace dxilc {

/// What errors of syntax and missing headers have left in doubt. What later phases find there may be only an echo of
/// those errors, and is not shown.
class Damage {
public:
  /// How much is in doubt at a token.
  enum class Degree : u8 { None, Warnings, Everything };

  /// Both ends must be tokens.
  void add(SourceRange tokens, Degree degree = Degree::Everything);
  /// Text that could not be read may have declared the name.
  void doubtName(Symbol name);
  /// From this token on, any name may be one whose declaration was not read.
  void doubtAllNamesFrom(SourceLoc token);

  Degree at(SourceLoc loc) const {
    return isToken(loc) && indexOfToken(loc) < degrees_.size() ? degrees_[indexOfToken(loc)] : Degree::None;
  }
  bool touches(SourceRange tokens) const;
  bool doubtsAllNamesAt(SourceLoc token) const { return indexOfToken(token) >= firstAfterLoss_; }
  bool doubtsName(Symbol name, SourceLoc token) const;

private:
  /// By token, and only as long as it must be.
  std::vector<Degree> degrees_;
  /// By symbol, likewise.
  std::vector<bool> names_;
  u32 firstAfterLoss_ = ~0U;
};

} // namespace dxilc
