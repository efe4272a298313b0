#pragma once

#include "base/integers.h"

namespace dxilc {

/// A place in a file or in a macro expansion. The compile's SourceManager gives it meaning.
enum class SourceLoc : u32 { None };

/// Places in files count up from 1, and places in expansions from here, both in the order of reading.
constexpr u32 firstExpansionLoc = 1U << 31;

constexpr bool isInExpansion(SourceLoc loc) { return static_cast<u32>(loc) >= firstExpansionLoc; }

/// A moment in the reading of the source, which parts all places into earlier and later ones.
struct SourceMoment {
  SourceLoc nextInFile = SourceLoc::None;
  SourceLoc nextInExpansion = SourceLoc::None;

  constexpr bool precedes(SourceLoc loc) const { return loc >= (isInExpansion(loc) ? nextInExpansion : nextInFile); }
};

} // namespace dxilc
