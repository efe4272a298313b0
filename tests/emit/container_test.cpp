#include "base/format.h"
#include "dxil/container/container.h"
#include "dxil/module/bitcode.h"
#include "dxil/module/shader.h"
#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::emit {
namespace {

constexpr std::string_view shaderWithConstants = R"hlsl(
  cbuffer Scene { float unread; float2 scale; row_major float2x3 turn; float table[4]; float last; };
  RWBuffer<float> output;
  groupshared float cache[8];
  [RootSignature("CBV(b0), DescriptorTable(UAV(u0))")] [numthreads(8, 1, 1)]
  void main(uint i : SV_GroupIndex) {
    cache[i] = scale.y;
    GroupMemoryBarrierWithGroupSync();
    output[i] = cache[i ^ 1] * turn[1][2];
  })hlsl";

std::string partsOf(std::string_view flags) {
  const std::vector<u8> file = test::compile(shaderWithConstants, flags);
  std::string names;
  for (const container::Part& part : container::readContainer(file).parts)
    appendFormat(names, "{} ", nameOf(part.kind));
  return names;
}

TEST(Container, HasThePartsThatAreNotStripped) {
  EXPECT_EQ(partsOf(""), "SFI0 ISG1 OSG1 PSV0 RTS0 STAT HASH DXIL ");
  EXPECT_EQ(partsOf("-Qstrip_reflect -Qstrip_rootsignature"), "SFI0 ISG1 OSG1 PSV0 HASH DXIL ");
  EXPECT_EQ(partsOf("-T cs_6_0 -validator-version 1.4"), "SFI0 ISG1 OSG1 PSV0 RTS0 STAT DXIL ");
  EXPECT_EQ(partsOf("-T cs_6_0 -validator-version 1.10"), partsOf(""));
}

TEST(Container, ReflectsVariablesAndCounts) {
  const std::vector<u8> file = test::compile(shaderWithConstants);
  const container::Container parts = container::readContainer(file);
  const dxil::Module module = dxil::readBitcode(readProgram(*parts.find(container::PartKind::Statistics)).bitcode);
  const dxil::Shader shader = dxil::decode(module);
  std::string variables, counts;
  for (const dxil::FieldAnnotation& field : shader.structAnnotations.at(0).fields)
    appendFormat(variables, "{}@{}{} ", field.name, field.cbufferOffset.value(), field.usedInCBuffer ? "*" : "");
  EXPECT_EQ(variables, "unread@0 scale@4* turn@16* table@48 last@100 ");
  for (const dxil::Counter& counter : shader.counters)
    appendFormat(counts, "{}={} ", counter.name, counter.value);
  EXPECT_EQ(counts, "array_tgsm_bytes=32 array_tgsm_ldst=2 barrier=1 floats=1 insts=18 tex_store=1 uints=1 ");
}

} // namespace
} // namespace dxilc::emit
