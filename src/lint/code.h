#pragma once

#include "base/diagnostics.h"
#include "lint/guards.h"

#include <set>

namespace dxilc::lint {

/// A simplified function, and what has been found out about it.
struct Code {
  Module& module;
  const Function& function;
  /// Null if the function is none.
  const EntryPoint* entryPoint;
  const Body& body;
  const Structure& structure;
  const Guards& guards;
};

/// A function's code is there once for each call, and an instruction once for each component, but a warning comes once.
class Reporter {
public:
  explicit Reporter(Diagnostics& diagnostics) : diagnostics(diagnostics) {}

  /// Whether to warn of the subject at this place, which is then done with.
  bool isNew(Warning warning, SourceLoc subject) { return reported_.emplace(warning, subject).second; }
  bool isKnown(Warning warning, SourceLoc subject) const { return reported_.contains({warning, subject}); }

  Diagnostics& diagnostics;

private:
  std::set<std::pair<Warning, SourceLoc>> reported_;
};

} // namespace dxilc::lint
