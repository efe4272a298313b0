#include "base/format.h"
#include "host/driver/compile.h"
#include "support/spirv.h"

#include <gmock/gmock.h>

namespace dxilc::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view small =
    "RWBuffer<float> output; [numthreads(1, 1, 1)] void main() { output[0] = sin(output[1]); }";

driver::Result dump(std::span<const u8> module) {
  return runCompiler({reinterpret_cast<const char*>(module.data()), module.size()}, "-dumpbin -Fc listing");
}

TEST(Listing, NamesInstructionsAndEnumerants) {
  const std::string listing = dump(compileSpirv(small)).listing;
  EXPECT_THAT(listing, HasSubstr("OpTypeImage %float Buffer 2 0 0 2 R32f"));
  EXPECT_THAT(listing, HasSubstr(" Sin %"));
}

TEST(Listing, NamesTheDamagedWord) {
  std::vector<u8> module = compileSpirv(small);
  module.resize(24);
  EXPECT_THAT(dump(module).diagnostics, HasSubstr("test.hlsl: the module is damaged at word 5"));
}

TEST(Listing, SurvivesAnyOneChangedByte) {
  const std::vector<u8> module = compileSpirv(small);
  for (size_t at = 0; at < module.size(); ++at) {
    std::vector<u8> damaged = module;
    damaged[at] ^= 1 << at % 7;
    EXPECT_THAT(dump(damaged).diagnostics, testing::Not(HasSubstr("internal")));
  }
}

TEST(Limits, AreThoseOfSpirv) {
  std::string cases, nest;
  for (u32 i = 0; i < 16384; ++i)
    appendFormat(cases, "case {}: ", i);
  for (u32 i = 0; i < 600; ++i)
    appendFormat(nest, "if (input[{}]) ", i);
  EXPECT_THAT(diagnosticsOf(shaderAround("switch (input[0]) {" + cases + "put(1); }", "uint"), "-spirv"),
              HasSubstr("in SPIR-V, a switch cannot have more than 16383 cases"));
  EXPECT_THAT(diagnosticsOf(shaderAround(nest + "put(0);", "uint"), "-spirv"),
              HasSubstr("in SPIR-V, branches and loops cannot be nested more than 511 deep"));
}

} // namespace
} // namespace dxilc::test
