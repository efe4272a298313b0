#pragma once

#include "base/integers.h"

namespace dxilc {

/// A place in a file or in a macro expansion, or a token. The compile's SourceManager gives it meaning.
enum class SourceLoc : u32 { None };

/// Places in files count up from 1, and places in expansions from here, both in the order of reading.
constexpr u32 firstExpansionLoc = 1U << 31;

constexpr bool isInExpansion(SourceLoc loc) { return static_cast<u32>(loc) >= firstExpansionLoc; }

/// After preprocessing, a token is known by its position among the tokens. So what is made of them holds for any
/// source that has the same ones, however its files are laid out.
constexpr u32 firstTokenLoc = 1U << 30;

constexpr SourceLoc locOfToken(size_t index, bool isFromMacro = false) {
  return SourceLoc{firstTokenLoc + 2 * static_cast<u32>(index) + isFromMacro};
}
constexpr bool isToken(SourceLoc loc) { return static_cast<u32>(loc) >= firstTokenLoc && !isInExpansion(loc); }
constexpr u32 indexOfToken(SourceLoc token) { return (static_cast<u32>(token) - firstTokenLoc) / 2; }
constexpr bool isFromMacro(SourceLoc token) { return static_cast<u32>(token) % 2 != 0; }

/// From the start of one token to the end of another.
struct SourceRange {
  SourceLoc first = SourceLoc::None;
  SourceLoc last = SourceLoc::None;
};

/// A moment in the reading of the source, which parts all places into earlier and later ones.
struct SourceMoment {
  SourceLoc nextInFile = SourceLoc::None;
  SourceLoc nextInExpansion = SourceLoc::None;
  SourceLoc nextToken = SourceLoc::None;

  constexpr bool precedes(SourceLoc loc) const {
    return loc >= (isToken(loc) ? nextToken : isInExpansion(loc) ? nextInExpansion : nextInFile);
  }
};

} // namespace dxilc
