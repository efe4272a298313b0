#include "dxil/container/root_signature.h"
#include "dxil/damage.h"
#include "dxil/module/shader.h"

#include <bit>
#include <cstring>

namespace dxilc::container {
namespace {

using enum RootSignatureVersion;

std::vector<u32> serialisedWords(std::string_view text, RootSignatureVersion version) {
  const std::vector<u8> bytes = writeRootSignature(parseRootSignature(text, version));
  std::vector<u32> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

constexpr std::string_view everyElement =
    "RootFlags(ALLOW_STREAM_OUTPUT | deny_pixel_shader_root_access), RootConstants(b3, num32BitConstants = 5), "
    "UAV(u1, space = 7, flags = DATA_STATIC, visibility = SHADER_VISIBILITY_MESH), "
    "DescriptorTable(SRV(t2, numDescriptors = unbounded, offset = 4, flags = DESCRIPTORS_VOLATILE)), "
    "StaticSampler(s6, filter = FILTER_COMPARISON_MIN_MAG_MIP_LINEAR, addressV = TEXTURE_ADDRESS_CLAMP, "
    "mipLODBias = -.5f, maxLOD = +1e1, comparisonFunc = COMPARISON_GREATER),";

TEST(RootSignature, IsSerialisedAsDirect3DReadsIt) {
  const auto bits = [](float value) { return std::bit_cast<u32>(value); };
  // clang-format off
  EXPECT_EQ(serialisedWords(everyElement, V1_1), (std::vector<u32>{
      2, 3, 24, 1, 116, 0x60,
      1, 0, 60,  4, 7, 72,  0, 0, 84,
      3, 0, 5,
      1, 7, 8,
      1, 92,  0, ~0U, 2, 0, 1, 4,
      0x95, 1, 3, 1, bits(-0.5F), 16, 5, 2, 0, bits(10), 6, 0, 0}));
  EXPECT_EQ(serialisedWords("CBV(b1), DescriptorTable(Sampler(s2))", V1_0), (std::vector<u32>{
      1, 2, 24, 0, 84, 0,
      2, 0, 48,  0, 0, 56,
      1, 0,
      1, 64,  3, 1, 2, 0, ~0U}));
  // clang-format on
  EXPECT_EQ(serialisedWords("", V1_1), (std::vector<u32>{2, 0, 24, 0, 24, 0}));
  EXPECT_EQ(parseRootSignature("", V1_1, RootSignatureUse::LocalSubobject).flags, RootFlag::Local);
}

TEST(RootSignature, IsReadBack) {
  for (const RootSignature& signature : {parseRootSignature(everyElement, V1_1),
                                         parseRootSignature("SRV(t1), DescriptorTable(CBV(b4, offset = 2))", V1_0)}) {
    const std::vector<u8> bytes = writeRootSignature(signature);
    EXPECT_EQ(readRootSignature(bytes), signature);
    const auto read = [](Bytes data) { verifyRootSignature(readRootSignature(data)); };
    test::expectTruncationsRefused(bytes, read);
    test::expectDamageSurvived(bytes, 2000, read);
  }
}

TEST(RootSignature, LocatesSyntaxErrors) {
  const struct {
    std::string_view text;
    size_t offset;
    std::string_view message;
    RootSignatureVersion version = V1_1;
  } cases[] = {
      {"CBV(b0) SRV(t0)", 8, "expected ',', but found 'SRV'"},
      {"CBV(b0", 6, "expected ')', but the root signature ends"},
      {"CBV(t0)", 4, "expected a 'b' register for CBV, but found 't0'"},
      {"CBV(b0), SRV(space = 1)", 9, "SRV needs a register, such as t0"},
      {"RootConstants(b0)", 0, "RootConstants needs num32BitConstants"},
      {"UAV(u0, space = 1, space = 1)", 19, "space is given twice"},
      {"UAV(u0, space = 4294967296)", 16, "expected a decimal number from 0 to 4294967295, but found '4294967296'"},
      {"RootFlags(0), RootFlags(0)", 14, "RootFlags is given twice"},
      {"RootFlags(LOCAL_ROOT_SIGNATURE)", 0, "a global root signature cannot have the flag LOCAL_ROOT_SIGNATURE"},
      {"DescriptorTable()", 16, "expected an argument of DescriptorTable, but found ')'"},
      {"SRV(t0, flags = DESCRIPTORS_VOLATILE)", 16,
       "expected a value such as DATA_VOLATILE, but found 'DESCRIPTORS_VOLATILE'"},
      {"StaticSampler(s0, minLOD = 1e39)", 27, "expected a number that fits a float, but found '1e39'"},
      {"SRV(t0, flags = 0)", 8, "descriptors have no flags in rootsig_1_0", V1_0}};
  for (const auto& bad : cases) {
    try {
      parseRootSignature(bad.text, bad.version, RootSignatureUse::GlobalSubobject);
      ADD_FAILURE() << bad.text;
    } catch (const RootSignatureSyntaxError& error) {
      EXPECT_EQ(error.offset, bad.offset) << bad.text;
      EXPECT_EQ(error.message, bad.message);
    }
  }
}

/// The snapshots have the rules that text can break.
TEST(RootSignature, FromAFileMayHoldUnknownValues) {
  const std::pair<void (*)(RootSignature&), std::string_view> cases[] = {
      {[](RootSignature&) {}, ""},
      {[](RootSignature& s) { s.flags = 0x1001; }, "the root signature has the unknown flags 0x1000"},
      {[](RootSignature& s) { s.parameters[0].visibility = ShaderVisibility{8}; },
       "root parameter 0 has an unknown visibility"},
      {[](RootSignature& s) { s.parameters[0].ranges[0].flags = 0x10; },
       "root parameter 0 has an unknown descriptor flag"},
      {[](RootSignature& s) { s.parameters[0].ranges[0].kind = RangeKind{4}; },
       "root parameter 0 has a range of an unknown type"},
      {[](RootSignature& s) { s.staticSamplers[0].filter = 2; }, "static sampler 0 has an unknown filter"},
      {[](RootSignature& s) { s.staticSamplers[0].addressV = 0; }, "static sampler 0 has an unknown address mode"},
      {[](RootSignature& s) { s.staticSamplers[0].maxLod = std::numeric_limits<float>::quiet_NaN(); },
       "static sampler 0 has a level of detail that is NaN"}};
  for (const auto& [damage, message] : cases) {
    RootSignature signature = parseRootSignature("DescriptorTable(SRV(t0)), StaticSampler(s0)", V1_1);
    damage(signature);
    EXPECT_EQ(verifyRootSignature(signature).value_or(""), message);
  }
}

TEST(RootSignature, MustBindTheShadersResources) {
  using enum dxil::ResourceKind;
  constexpr std::string_view unbound = "is not within one range", needsTable = "needs a descriptor table";
  const struct {
    std::string_view text;
    dxil::ResourceKind kind;
    u32 rangeSize;
    std::string_view problem;
  } cases[] = {
      {"SRV(t2)", RawBuffer, 1, ""},
      {"SRV(t2)", AccelerationStructure, 1, ""},
      {"SRV(t2)", Texture2D, 1, needsTable},
      {"SRV(t2, space = 1), UAV(u2), SRV(t1)", RawBuffer, 1, unbound},
      {"SRV(t2, visibility = SHADER_VISIBILITY_PIXEL)", RawBuffer, 1, ""},
      {"SRV(t2, visibility = SHADER_VISIBILITY_VERTEX)", RawBuffer, 1, unbound},
      {"SRV(t2), RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS)", RawBuffer, 1, "DENY flag"},
      {"DescriptorTable(SRV(t0, numDescriptors = 4))", Texture2D, 2, ""},
      {"DescriptorTable(SRV(t0, numDescriptors = 4))", Texture2D, dxil::unboundedRange, ""},
      {"DescriptorTable(SRV(t0, numDescriptors = 4), SRV(t4))", Texture2D, 3, "'In' at t2 to t4 is not within"}};
  for (const auto& each : cases) {
    dxil::Shader shader{.stage = Stage::Pixel};
    shader.resources[0].push_back({.kind = each.kind, .name = "In", .lowerBound = 2, .rangeSize = each.rangeSize});
    const std::string message = verifyRootSignature(parseRootSignature(each.text, V1_1), shader).value_or("");
    EXPECT_EQ(message.empty(), each.problem.empty()) << each.text << ": " << message;
    EXPECT_NE(message.find(each.problem), std::string::npos) << each.text << ": " << message;
  }
}

} // namespace
} // namespace dxilc::container
