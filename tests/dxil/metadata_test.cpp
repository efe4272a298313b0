#include "dxil/module/bitcode.h"
#include "dxil/module/printer.h"
#include "dxil/module/shader.h"

#include <gtest/gtest.h>

namespace dxilc::dxil {
namespace {

std::string metadataText(const Module& module) {
  std::string text;
  printModule(text, module);
  return text.substr(text.find("!dx.version"));
}

EntryPoint& addEntryPoint(Module& module, Shader& shader, Stage stage, std::string_view name) {
  EntryPoint& entry = shader.entryPoints.emplace_back();
  entry.function = module.addFunction(name, module.functionType(TypeId::Void, {}));
  entry.name = name;
  entry.stage = stage;
  return entry;
}

Shader makeComputeShader(Module& module) {
  Shader shader{.shaderModel = {6, 6}, .dxilVersion = {1, 6}, .flags = maskOf(ShaderFlag::RawAndStructuredBuffers)};
  EntryPoint& entry = addEntryPoint(module, shader, Stage::Compute, "main");
  entry.threads = {8, 4, 1};
  entry.waveSize.min = 32;
  const TypeId buffer = module.structType("class.RWStructuredBuffer<float>", {TypeId::Float});
  shader.resourcesOf(ResourceClass::Uav)
      .push_back({.resourceClass = ResourceClass::Uav,
                  .kind = ResourceKind::StructuredBuffer,
                  .symbol = module.undef(module.pointerType(buffer)),
                  .name = "Out",
                  .space = 2,
                  .lowerBound = 3,
                  .stride = 4,
                  .hasCounter = true});
  shader.structAnnotations.push_back(
      {buffer, 4, {{.name = "h", .cbufferOffset = 0, .componentType = ComponentType::F32}}, {{TypeId::Float}}});
  shader.counters.push_back({"insts", 7});
  return shader;
}

Shader makeLibrary(Module& module) {
  Shader shader{.stage = Stage::Library, .shaderModel = {6, 8}, .dxilVersion = {1, 8}, .autoBindingSpace = 11};
  const auto add = [&](Stage stage, std::string_view name) -> EntryPoint& {
    return addEntryPoint(module, shader, stage, name);
  };
  add(Stage::Geometry, "a").geometry = {ops::InputPrimitive::Line, 6, 3, ops::Topology::PointList, 2};

  EntryPoint& hull = add(Stage::Hull, "b");
  hull.patchConstantFunction = hull.function;
  hull.tessellation = {ops::TessDomain::Quad, 4, 16, ops::TessPartitioning::Pow2, ops::TessOutput::TriangleCw, 9};
  hull.signatures.patchOrPrimitive.push_back({.name = "SV_TessFactor",
                                              .kind = ops::SemanticKind::TessFactor,
                                              .type = ComponentType::F32,
                                              .semanticIndices = {0, 1},
                                              .rows = 2,
                                              .usageMask = 1});

  EntryPoint& hit = add(Stage::ClosestHit, "c");
  hit.payloadSize = 16;
  hit.attributeSize = 8;
  hit.rootSignature = {2, 0, 0, 0};

  EntryPoint& node = add(Stage::Node, "d");
  node.waveSize = {8, 64, 32};
  node.node = {.launch = ops::NodeLaunch::Broadcasting, .id = {"d", 5}, .maxDispatchGrid = {9, 1, 1}};
  node.node.inputs.push_back({.flags = 0x61, .recordSize = 12, .dispatchGrid = {4, ComponentType::U32, 2}});
  node.node.outputs.push_back({.flags = 0x0a, .target = {"next", 1}, .maxRecordsSharedWith = 0});

  add(Stage::Mesh, "e").mesh = {64, 126, ops::MeshTopology::Triangle};
  add(Stage::Pixel, "f").earlyDepthStencil = true;

  const TypeId payload = module.structType("struct.Payload", {TypeId::I32});
  shader.payloadAnnotations.push_back({payload, {0x213}});
  shader.structAnnotations.push_back({payload, 4, {{.bitFields = {{.name = "low", .bitWidth = 3}}}}});
  shader.functionAnnotations.push_back({shader.entryPoints[0].function, {ParameterQualifier::Out}});
  return shader;
}

TEST(Metadata, IsLaidOutAsDxilSpecifies) {
  Module module;
  encode(makeComputeShader(module), module, MetadataFor::Program);
  EXPECT_EQ(metadataText(module), R"(!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!7}

!0 = !{i32 1, i32 6}
!1 = !{i32 1, i32 9}
!2 = !{!"cs", i32 6, i32 6}
!3 = !{null, !4, null, null}
!4 = !{!5}
!5 = !{i32 0, %"class.RWStructuredBuffer<float>"* undef, !"", i32 2, i32 3, i32 1, i32 12, i1 false, i1 true, i1 false, !6}
!6 = !{i32 1, i32 4}
!7 = !{void ()* @main, !"main", null, !3, !8}
!8 = !{i32 0, i64 16, i32 4, !9, i32 11, !10}
!9 = !{i32 8, i32 4, i32 1}
!10 = !{i32 32}
)");
}

TEST(Metadata, KeepsNamesAndAnnotationsForReflection) {
  Module module;
  Shader shader = makeComputeShader(module);
  encode(shader, module, MetadataFor::Reflection);
  const Shader reflected = decode(module);
  EXPECT_EQ(reflected.resourcesOf(ResourceClass::Uav).at(0).name, "Out");
  EXPECT_EQ(reflected.structAnnotations.at(0).fields.at(0).cbufferOffset, 0U);
  EXPECT_EQ(reflected.structAnnotations.at(0).templateArguments.at(0).type, TypeId::Float);
  EXPECT_EQ(reflected.counters.at(0).value, 7U);

  encode(shader, module, MetadataFor::Program);
  EXPECT_TRUE(decode(module).structAnnotations.empty());
  shader.validatorVersion = {1, 4};
  encode(shader, module, MetadataFor::Program);
  EXPECT_EQ(decode(module).structAnnotations.size(), 1U);
}

TEST(Metadata, SurvivesBitcodeForEveryStage) {
  Module original;
  encode(makeLibrary(original), original, MetadataFor::Reflection);
  Module module = readBitcode(writeBitcode(original));
  const Shader shader = decode(module);
  ASSERT_EQ(shader.entryPoints.size(), 6U);
  EXPECT_FALSE(shader.hasUnknownTags);
  EXPECT_EQ(shader.autoBindingSpace, 11U);
  EXPECT_EQ(shader.entryPoints[0].geometry.instanceCount, 2U);
  EXPECT_EQ(shader.entryPoints[1].tessellation.maxTessFactor, 9);
  EXPECT_EQ(shader.entryPoints[1].signatures.patchOrPrimitive.at(0).startColumn, -1);
  EXPECT_EQ(shader.entryPoints[2].rootSignature, (std::vector<u8>{2, 0, 0, 0}));
  EXPECT_EQ(shader.entryPoints[3].node.inputs.at(0).dispatchGrid.components, 2U);
  EXPECT_EQ(shader.entryPoints[3].node.outputs.at(0).target.name, "next");
  EXPECT_TRUE(shader.entryPoints[3].has(EntryTag::WaveSizeRange));
  EXPECT_EQ(shader.entryPoints[4].mesh.maxPrimitiveCount, 126U);
  EXPECT_TRUE(shader.entryPoints[5].earlyDepthStencil);
  EXPECT_EQ(shader.payloadAnnotations.at(0).fieldAccess.at(0), 0x213U);
  EXPECT_EQ(shader.structAnnotations.at(0).fields.at(0).bitFields.at(0).bitWidth, 3U);

  encode(shader, module, MetadataFor::Reflection);
  EXPECT_EQ(metadataText(module), metadataText(original));
}

TEST(Metadata, SaysWhatIsMalformed) {
  Module module;
  const Shader shader = makeComputeShader(module);
  const MetadataId null = MetadataId::Null, one = module.int32Node(1), text = module.stringNode("xs");
  const MetadataId function = module.valueNode(shader.entryPoints[0].function);
  const auto entryWith = [&](MetadataId properties) { return module.tuple({function, text, null, null, properties}); };
  const struct {
    std::string_view list;
    std::vector<MetadataId> operands;
    std::string_view message;
  } cases[] = {{"dx.version", {}, "dx.version is missing"},
               {"dx.valver", {module.tuple({one})}, "dx.valver has 1 operands, and should have 2"},
               {"dx.shaderModel", {module.tuple({text, one, one})}, "dx.shaderModel names the unknown profile 'xs'"},
               {"dx.shaderModel", {module.tuple({one, one, one})}, "dx.shaderModel should have a string as operand 0"},
               {"dx.entryPoints",
                {module.tuple({one, text, null, null, null})},
                "an entry point's record should have a function as operand 0"},
               {"dx.entryPoints",
                {entryWith(module.tuple({one}))},
                "an entry point's list of properties has a tag without a value"},
               {"dx.viewIdState",
                {module.tuple({module.valueNode(module.zero(module.arrayType(TypeId::I32, u64{1} << 40)))})},
                "dx.viewIdState makes the metadata too large"}};
  for (const auto& broken : cases) {
    encode(shader, module, MetadataFor::Program);
    module.setNamedMetadata(broken.list, broken.operands);
    try {
      decode(module);
      ADD_FAILURE() << broken.message;
    } catch (const MetadataError& error) {
      EXPECT_EQ(error.message, broken.message);
    }
  }

  encode(shader, module, MetadataFor::Program);
  module.setNamedMetadata("dx.entryPoints", {entryWith(module.tuple({module.int32Node(1000), one}))});
  EXPECT_TRUE(decode(module).hasUnknownTags);
}

} // namespace
} // namespace dxilc::dxil
