#include "dxil/container/parts.h"
#include "dxil/damage.h"
#include "dxil/listing/listing.h"
#include "dxil/module/bitcode.h"
#include "dxil/module/builder.h"
#include "ops/ops.h"

namespace dxilc::listing {
namespace {

using namespace dxil;
using container::Part;
using container::PartKind;

/// A shader whose one call annotates a handle.
class SampleShader {
public:
  explicit SampleShader(Stage stage) {
    shader = {.stage = stage, .shaderModel = {6, 6}, .dxilVersion = {1, 6}};
    EntryPoint& entry = shader.entryPoints.emplace_back();
    entry.stage = stage == Stage::Library ? Stage::RayGeneration : stage;
    entry.name = "main";
    entry.function = module.addFunction("main", module.functionType(TypeId::Void, {}));

    const TypeId handle = module.structType("dx.types.Handle", {module.pointerType(TypeId::I8)});
    const TypeId properties = module.structType("dx.types.ResourceProperties", {TypeId::I32, TypeId::I32});
    const ValueId annotate = module.addFunction(
        "dx.op.annotateHandle", module.functionType(handle, std::array{TypeId::I32, handle, properties}));
    const auto [first, second] =
        ops::ResourceProperties{
            .kind = ResourceKind::StructuredBuffer, .isUav = true, .comparisonOrCounter = true, .detail = 20}
            .encode();
    FunctionBuilder code(module, entry.function);
    code.beginBlock(code.newLabel());
    code.call(annotate,
              std::array{module.int32(static_cast<u32>(ops::Opcode::AnnotateHandle)), module.undef(handle),
                         module.aggregate(properties, std::array{module.int32(first), module.int32(second)})});
    code.ret();
    code.finish();
  }

  void addResource(Resource resource, TypeId type) {
    resource.symbol = module.undef(module.pointerType(type));
    shader.resourcesOf(resource.resourceClass).push_back(resource);
  }

  std::vector<u8> file() {
    std::vector<std::pair<PartKind, std::vector<u8>>> contents{
        {PartKind::FeatureInfo, container::buildFeatureInfo(shader)}};
    if (shader.isLibrary()) {
      contents.emplace_back(PartKind::RuntimeData, container::buildRuntimeData(module, shader));
    } else {
      contents.emplace_back(PartKind::InputSignature, container::buildSignature(shader, ops::signatureKinds[0]));
      contents.emplace_back(PartKind::OutputSignature, container::buildSignature(shader, ops::signatureKinds[1]));
      contents.emplace_back(PartKind::PipelineStateValidation, container::buildPipelineState(module, shader));
    }
    contents.emplace_back(PartKind::Statistics, program(MetadataFor::Reflection, FunctionBodies::Drop));
    contents.emplace_back(PartKind::ShaderHash, container::writeShaderHash({.digest = {0xab, 1}}));
    contents.emplace_back(PartKind::Program, program(MetadataFor::Program, FunctionBodies::Keep));
    std::vector<Part> parts;
    parts.reserve(contents.size());
    for (const auto& [kind, bytes] : contents)
      parts.push_back({kind, bytes});
    return container::writeContainer(parts);
  }

  Module module;
  Shader shader;

private:
  std::vector<u8> program(MetadataFor purpose, FunctionBodies bodies) {
    encode(shader, module, purpose);
    return container::writeProgram(
        {shader.stage, shader.shaderModel, shader.dxilVersion, writeBitcode(module, bodies)});
  }
};

std::vector<u8> pixelShaderFile(std::string_view bufferName = "Lights") {
  SampleShader sample(Stage::Pixel);
  Module& module = sample.module;
  Shader& shader = sample.shader;
  shader.flags = maskOf(ShaderFlag::WaveOps);
  ops::Signatures& signatures = shader.entryPoints[0].signatures;
  signatures.input.push_back({.name = "UV",
                              .type = ComponentType::F32,
                              .interpolation = ops::Interpolation::Linear,
                              .semanticIndices = {3},
                              .columns = 2,
                              .startRow = 0,
                              .startColumn = 0,
                              .usageMask = 2});
  signatures.output.push_back({.name = "SV_Target",
                               .kind = ops::SemanticKind::Target,
                               .type = ComponentType::U32,
                               .semanticIndices = {0},
                               .startRow = 0,
                               .startColumn = 0,
                               .usageMask = 1});
  signatures.output.push_back({.name = "SV_Depth",
                               .kind = ops::SemanticKind::Depth,
                               .type = ComponentType::F32,
                               .semanticIndices = {0},
                               .usageMask = 1});
  shader.viewIdState = {2, 1, 0, 1};

  const TypeId float3 = module.vectorType(TypeId::Float, 3);
  const TypeId light = module.structType("struct.Light", {float3, module.arrayType(TypeId::I32, 2)});
  const TypeId scene = module.structType("Scene", {module.arrayType(float3, 2), light});
  shader.structAnnotations.push_back({light,
                                      36,
                                      {{.name = "color", .cbufferOffset = 0, .componentType = ComponentType::F32},
                                       {.name = "ids", .cbufferOffset = 16, .componentType = ComponentType::U32}}});
  shader.structAnnotations.push_back({scene,
                                      68,
                                      {{.name = "view",
                                        .cbufferOffset = 0,
                                        .componentType = ComponentType::F32,
                                        .matrix = {2, 3, MatrixOrientation::RowMajor}},
                                       {.name = "sun", .cbufferOffset = 32}}});
  sample.addResource(
      {.resourceClass = ResourceClass::CBuffer, .kind = ResourceKind::CBuffer, .name = "Scene", .cbufferSize = 68},
      scene);
  sample.addResource({.resourceClass = ResourceClass::Uav,
                      .kind = ResourceKind::StructuredBuffer,
                      .name = bufferName,
                      .space = 1,
                      .lowerBound = 2,
                      .stride = 20,
                      .hasCounter = true},
                     module.structType("class.RWStructuredBuffer<Light>", {light}));
  return sample.file();
}

std::vector<u8> libraryFile() {
  using enum ops::SubobjectKind;
  SampleShader sample(Stage::Library);
  sample.shader.subobjects = {{RaytracingPipelineConfig1, "config", {2, 0x300}},
                              {HitGroup, "group", {1}, {"", "hit", "box"}},
                              {ExportsAssociation, "link", {}, {"config", "a", "b"}}};
  return sample.file();
}

/// The text from `first` up to `next`, without the spaces that end its lines.
std::string excerpt(const std::string& text, std::string_view first, std::string_view next) {
  const size_t start = text.find(first);
  std::string lines = text.substr(start, text.find(next, start) - start);
  for (size_t at; (at = lines.find(" \n")) != std::string::npos;)
    lines.erase(at, 1);
  return lines;
}

TEST(Listing, StartsWithTheTables) {
  EXPECT_EQ(excerpt(disassemble(pixelShaderFile()), ";", "target datalayout"), R"text(;
; Note: shader requires additional functionality:
;       Wave level operations
;
;
; Input signature:
;
; Name                 Index   Mask Register SysValue  Format   Used
; -------------------- ----- ------ -------- -------- ------- ------
; UV                       3   xy          0     NONE   float    y
;
;
; Output signature:
;
; Name                 Index   Mask Register SysValue  Format   Used
; -------------------- ----- ------ -------- -------- ------- ------
; SV_Target                0   x           0   TARGET    uint   x
; SV_Depth                 0    N/A   oDepth    DEPTH   float    YES
;
; shader hash: ab010000000000000000000000000000
;
; Pipeline Runtime Information:
;
;PSVRuntimeInfo:
; Pixel Shader
; DepthOutput=1
; SampleFrequency=0
; MinimumExpectedWaveLaneCount: 0
; MaximumExpectedWaveLaneCount: 4294967295
; UsesViewID: false
; SigInputElements: 1
; SigOutputElements: 2
; SigPatchConstOrPrimElements: 0
; SigInputVectors: 1
; SigOutputVectors[0]: 1
; SigOutputVectors[1]: 0
; SigOutputVectors[2]: 0
; SigOutputVectors[3]: 0
; EntryFunctionName: main
;
;
; Input signature:
;
; Name                 Index             InterpMode DynIdx
; -------------------- ----- ---------------------- ------
; UV                       3                 linear
;
; Output signature:
;
; Name                 Index             InterpMode DynIdx
; -------------------- ----- ---------------------- ------
; SV_Target                0
; SV_Depth                 0
;
; Buffer Definitions:
;
; cbuffer Scene
; {
;
;   struct Scene
;   {
;
;       row_major float2x3 view;                      ; Offset:    0
;       struct struct.Light
;       {
;
;           float3 color;                             ; Offset:   32
;           uint ids[2];                              ; Offset:   48
;
;       } sun;                                        ; Offset:   32
;
;
;   } Scene;                                          ; Offset:    0 Size:    68
;
; }
;
; Resource bind info for Lights
; {
;
;   struct struct.Light
;   {
;
;       float3 color;                                 ; Offset:    0
;       uint ids[2];                                  ; Offset:   12
;
;   } $Element;                                       ; Offset:    0 Size:    20
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Scene                             cbuffer      NA          NA     CB0            cb0     1
; Lights                                UAV  struct     r/w+cnt      U0      u2,space1     1
;
;
; ViewId state:
;
; Number of inputs: 2, outputs: 1
; Outputs dependent on ViewId: {  }
; Inputs contributing to computation of Outputs:
;   output 0 depends on inputs: { 1 }
;
)text");
}

TEST(Listing, NamesOperationsAndResources) {
  EXPECT_EQ(excerpt(disassemble(pixelShaderFile()), "  ; Annotate", "\n"),
            "  ; AnnotateHandle(res,props)  resource: RWStructuredBuffer<stride=20, counter>");
}

TEST(Listing, ShowsSubobjects) {
  EXPECT_EQ(excerpt(disassemble(libraryFile()), "; Subobjects", "target datalayout"), R"(; Subobjects:
;
;  RaytracingPipelineConfig1 config = { MaxTraceRecursionDepth = 2, Flags = RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES | RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES };
;  HitGroup group = { HitGroupType = ProceduralPrimitive, Anyhit = "", Closesthit = "hit", Intersection = "box" };
;  SubobjectToExportsAssociation link = { "config", { "a", "b" }  };
;
)");
}

TEST(Listing, KeepsANameInsideItsComment) {
  EXPECT_EQ(excerpt(disassemble(pixelShaderFile("a\nb")), "; Resource bind", "\n"), "; Resource bind info for a\\0Ab");
}

TEST(Listing, ShowsBareBitcodeWhoseMetadataIsMalformed) {
  SampleShader sample(Stage::Compute);
  encode(sample.shader, sample.module, MetadataFor::Program);
  sample.module.setNamedMetadata("dx.shaderModel", {});
  const std::string text = disassemble(writeBitcode(sample.module));
  EXPECT_EQ(excerpt(text, ";", "\n"), "; The metadata is malformed: dx.shaderModel is missing.");
  EXPECT_NE(text.find("define void @main() {"), std::string::npos);
}

TEST(Listing, SurvivesDamage) {
  for (const std::vector<u8>& file : {pixelShaderFile(), libraryFile()}) {
    test::expectTruncationsRefused(file, disassemble);
    test::expectDamageSurvived(file, 2000, disassemble);
  }
}

} // namespace
} // namespace dxilc::listing
