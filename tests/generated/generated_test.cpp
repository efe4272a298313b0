#include "generated/generator.h"
#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

// For other programs: generated_test --gtest_random_seed=1 --gtest_shuffle --gtest_repeat=N
TEST(GeneratedPrograms, ComputeWhatTheyShould) {
  constexpr u64 programCount = 300;
  const u64 first = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() * programCount : 0;
  for (u64 seed = first; seed < first + programCount; ++seed) {
    const GeneratedProgram program = generateProgram(seed);
    SCOPED_TRACE(testing::Message() << "seed " << seed << ":\n" << program.source);
    const RunOptions options{.input = {program.input.begin(), program.input.end()}, .flags = "-enable-16bit-types"};
    Uints written;
    ASSERT_NO_THROW(written = run(program.source, options));
    written.resize(std::max(written.size(), program.expected.size()));
    ASSERT_EQ(written, program.expected);
  }
}

} // namespace
} // namespace dxilc::test
