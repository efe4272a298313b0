#include "generator/names/compare.h"

#include <gtest/gtest.h>

namespace dxilc::generator::names {
namespace {

TEST(GeneratedNames, AgreeWithTheCxxCompilers) {
#ifdef DXILC_GXX
  const Oracle oracles[] = {Oracle(DXILC_CLANGXX), Oracle(DXILC_GXX)};
  const Compiler compiler = builtInCompiler("");
  Tally tally;
  for (const Case& each : makeCases(0, 30, oracles[0]))
    if (const std::optional<Failure> failure = check(each, compiler, oracles, tally))
      ADD_FAILURE() << failure->message << "\nFor a small case: dxilc-gen --names clang++ --names g++ reduce "
                    << each.seed;
  EXPECT_GE(tally.rich, 5U);
  EXPECT_GE(tally.ambiguous, 3U);
#else
  GTEST_SKIP() << "it needs clang++ and g++";
#endif
}

} // namespace
} // namespace dxilc::generator::names
