#pragma once

#include "generator/check.h"
#include "generator/names/oracle.h"

namespace dxilc::generator::names {

struct Case {
  /// The HLSL, after a comment with the verdict.
  std::string source() const;

  u64 seed;
  Program program;
  Verdict verdict;
};

/// Each seed gives up to two: its draft without the lines that the oracle refuses, and the same with one of them back.
std::vector<Case> makeCases(u64 firstSeed, u64 count, const Oracle& oracle);

struct Tally {
  std::string summary() const;

  /// Of the programs that agree. A valid one is rich if it shows at least four different values.
  u64 valid = 0, rich = 0, values = 0, refused = 0, ambiguous = 0;
  u64 failed = 0;
  /// The C++ compilers differ among themselves.
  u64 unsettled = 0;
};

/// Whether the compiler gives the same values as C++, or an error with a place where C++ has one. Before a failure
/// counts, every oracle judges the program alone, and must confirm the verdict.
std::optional<Failure> check(const Case& test, const Compiler& compiler, std::span<const Oracle> oracles, Tally& tally);

/// Drops lines while the case fails in the same way. Returns its last failure.
Failure reduce(Case& test, const Compiler& compiler, std::span<const Oracle> oracles, Failure failure);

} // namespace dxilc::generator::names
