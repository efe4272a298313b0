#pragma once

#include "host/driver/front_end.h"

#include <list>

namespace dxilc::driver {

/// Keeps the front ends of the last few kinds of source, and gives each new source the one that saves it most.
///
/// Sources are compared after preprocessing. So what decides is the headers' bytes and just those macros that they
/// read, and no path, comment or unused macro.
class FrontEndCache {
public:
  /// The front end is ready to parse `source`. Null if that is too large to keep.
  FrontEnd* prepare(const preprocess::Output& source, const sema::Options& options, const WarningLevels& levels,
                    SymbolTable& symbols);

private:
  struct Entry {
    Entry(const sema::Options& options, const WarningLevels& levels, SymbolTable& symbols)
        : options(options), levels(levels), frontEnd(options, symbols) {}

    /// How many tokens at the start of `source` are the last source's, with the same pragmas among them.
    u32 countSameTokens(const preprocess::Output& source) const;

    sema::Options options;
    WarningLevels levels;
    std::vector<preprocess::Token> tokens;
    std::vector<preprocess::Pragma> pragmas;
    FrontEnd frontEnd;
  };

  void makeRoom();

  /// The one that was used last comes first.
  std::list<Entry> entries_;
};

} // namespace dxilc::driver
