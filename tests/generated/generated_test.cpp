#include "generator/generate.h"
#include "generator/reduce.h"
#include "support/hlsl.h"
#include "support/spirv.h"

#include <algorithm>
#include <fmt/format.h>
#include <gtest/gtest.h>

namespace dxilc::generator {
namespace {

TEST(GeneratedPrograms, ComputeWhatTheyShould) {
  for (u64 seed = 0; seed < 300; ++seed) {
    const Program program = generate(seed, Dialect::Dxilc);
    for (const char* flags : {"", "-Od"})
      if (const std::optional<Failure> failure = check(program, builtInCompiler(flags)))
        ADD_FAILURE() << failure->message << "\nFor a small case: dxilc-gen reduce " << seed;
  }
}

TEST(GeneratedPrograms, ComputeWhatTheyShouldOnVulkan) {
  if (!test::hasVulkanTools())
    GTEST_SKIP();
  for (u64 seed = 0; seed < 100; ++seed) {
    const std::string flags =
        fmt::format("-spirv{}{}", seed % 4 == 0 ? " -Od" : "", seed % 3 == 0 ? " -fspv-debug=vulkan-with-source" : "");
    if (const std::optional<Failure> failure = check(generate(seed, Dialect::Vulkan), builtInCompiler(flags)))
      ADD_FAILURE() << failure->message << "\nFor a small case: dxilc-gen --dialect vulkan --flags '" << flags
                    << "' reduce " << seed;
  }
}

TEST(GeneratedPrograms, AreTheSameWithDebugInformation) {
  for (u64 seed = 0; seed < 60; ++seed) {
    const Program program = generate(seed, Dialect::Dxilc);
    const std::string source = program.source();
    for (const std::string& flags : {program.flags, program.flags + " -Od"})
      EXPECT_TRUE(test::haveSameProgram(test::compile(source, flags), test::compile(source, flags + " -Zi")))
          << "seed " << seed << " with " << flags;
  }
}

TEST(GeneratedPrograms, ExposeAndReduceAMiscompile) {
  const Compiler faulty = builtInCompiler("-Dmax=min");
  u32 caught = 0;
  for (u64 seed = 0; seed < 40 && caught < 2; ++seed) {
    Program program = generate(seed, Dialect::Dxilc);
    const std::optional<Failure> failure = check(program, faulty);
    if (!failure || failure->kind != Failure::Kind::WrongValue)
      continue;
    ++caught;
    const size_t size = program.source().size();
    EXPECT_EQ(reduce(program, faulty, *failure).kind, Failure::Kind::WrongValue);
    EXPECT_LT(program.source().size(), size / 3);
    EXPECT_NE(program.source().find("max("), std::string::npos);
    EXPECT_FALSE(check(program, builtInCompiler("")));
  }
  EXPECT_EQ(caught, 2U);
}

} // namespace
} // namespace dxilc::generator
