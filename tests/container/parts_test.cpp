#include "dxil/container/bytes.h"
#include "dxil/container/dxc_row_order.h"
#include "dxil/container/features.h"
#include "dxil/container/part_layouts.h"
#include "dxil/container/parts.h"
#include "dxil/module/builder.h"

#include <gtest/gtest.h>

namespace dxilc::container {
namespace {

using dxil::ShaderFlag;
using dxil::TypeId;

dxil::Shader pixelShaderWithInputs() {
  dxil::Shader shader{Stage::Pixel};
  constexpr auto real = ops::ComponentType::F32;
  shader.entryPoints.emplace_back().signatures.input = {{.name = "UV",
                                                         .type = real,
                                                         .semanticIndices = {4, 5},
                                                         .rows = 2,
                                                         .columns = 2,
                                                         .startRow = 1,
                                                         .startColumn = 2,
                                                         .usageMask = 1},
                                                        {.name = "sv_position",
                                                         .kind = ops::SemanticKind::Position,
                                                         .type = real,
                                                         .semanticIndices = {0},
                                                         .columns = 4,
                                                         .startRow = 0,
                                                         .startColumn = 0}};
  return shader;
}

TEST(Parts, SignatureHasARowForEachRegisterInOrder) {
  const std::vector<u8> part = buildSignature(pixelShaderWithInputs(), ops::SignatureKind::Input);
  const ByteReader reader(part, 0);
  std::vector<std::tuple<std::string_view, u32, u32, u32, u32, u32>> rows;
  for (const SignatureRow& row : reader.readArray<SignatureRow>(8, reader.read<u32>(0, ""), ""))
    rows.emplace_back(reader.string(row.nameOffset, ""), row.semanticIndex, row.systemValue, row.registerIndex,
                      row.mask, row.accessMask);
  EXPECT_EQ(rows, (decltype(rows){{"SV_Position", 0, 1, 0, 15, 0}, {"UV", 4, 0, 1, 12, 4}, {"UV", 5, 0, 2, 12, 4}}));
}

TEST(Parts, SignatureRowsThatTieFallAsInDxc) {
  const auto orderOfPairs = [](u32 count) {
    std::vector<SignatureRow> rows(count);
    for (u32 index = 0; index < count; ++index) {
      rows[index].semanticIndex = index;
      rows[index].registerIndex = index / 2;
    }
    sortRowsAsDxcDoes(rows);
    std::vector<u32> order(count);
    std::ranges::transform(rows, order.begin(), &SignatureRow::semanticIndex);
    return order;
  };
  EXPECT_TRUE(std::ranges::is_sorted(orderOfPairs(16)));
  EXPECT_EQ(orderOfPairs(18), (std::vector<u32>{1, 0, 2, 3, 4, 5, 6, 7, 9, 8, 10, 11, 12, 13, 14, 15, 16, 17}));
}

TEST(Parts, PipelineStateGrowsWithTheValidatorVersion) {
  dxil::Shader shader = pixelShaderWithInputs();
  for (const auto& [minor, size] : {std::pair<u8, u32>{0, 24}, {5, 36}, {7, 48}, {9, 52}, {10, 56}}) {
    shader.validatorVersion = {1, minor};
    const std::vector<u8> part = buildPipelineState(dxil::Module(), shader);
    EXPECT_EQ(ByteReader(part, 0).read<u32>(0, ""), size);
  }
}

TEST(Parts, RuntimeDataKeepsSubobjects) {
  using enum ops::SubobjectKind;
  dxil::Shader library{Stage::Library};
  library.subobjects = {{HitGroup, "group", {1}, {"", "hit", "sphere"}},
                        {RaytracingShaderConfig, "config", {16, 8}},
                        {ExportsAssociation, "link", {}, {"root", "hit", "miss"}},
                        {LocalRootSignature, "root", {}, {}, {1, 2, 3, 4}}};
  const std::vector<u8> part = buildRuntimeData(dxil::Module(), library);
  const auto contents = [](const ops::Subobject& s) {
    return std::tie(s.kind, s.name, s.numbers, s.strings, s.rootSignature);
  };
  EXPECT_TRUE(
      std::ranges::equal(readSubobjects({PartKind::RuntimeData, part}), library.subobjects, {}, contents, contents));
}

TEST(ShaderFlags, FollowTypesAndResources) {
  dxil::Module module;
  dxil::FunctionBuilder code(module, module.addFunction("main", module.functionType(TypeId::Void, {})));
  code.beginBlock(code.newLabel());
  code.cast(dxil::Opcode::FPToSI, module.zero(TypeId::Double), TypeId::I16);
  code.ret();
  code.finish();
  dxil::Shader shader{.stage = Stage::Vertex,
                      .flags = maskOf(ShaderFlag::AllResourcesBound) | maskOf(ShaderFlag::WaveOps)};
  shader.resourcesOf(ops::ResourceClass::Uav) = {
      {.resourceClass = ops::ResourceClass::Uav, .kind = ops::ResourceKind::RawBuffer, .rangeSize = 9}};

  using enum ShaderFlag;
  const u64 flags = computeShaderFlags(module, shader);
  EXPECT_EQ(flags, maskOf(AllResourcesBound) | maskOf(Doubles) | maskOf(DoubleExtensions) |
                       maskOf(LowPrecisionPresent) | maskOf(RawAndStructuredBuffers) | maskOf(Uavs64) |
                       maskOf(UavsAtEveryStage));
  EXPECT_EQ(featureBitsOf(flags), 0b111101U);
}

} // namespace
} // namespace dxilc::container
