#include "dxil/container/root_signature.h"
#include "samples/sample.h"

// For each rule about metadata and containers, a change that breaks it.

namespace dxilc::validate {
namespace {

using enum ops::ResourceKind;
using container::PartKind;
using Component = ops::ComponentType;
using Mode = ops::Interpolation;

/// A constant buffer of an int and then `second`, with the annotation that validator 1.4 keeps.
void layOutCBuffer(Sample& s, TypeId second, u32 offset) {
  const TypeId type = s.module.structType("Constants", {TypeId::I32, second});
  s.shader.validatorVersion = {1, 4};
  s.resource(CBuffer).symbol = s.module.undef(s.module.pointerType(type));
  s.shader.structAnnotations.push_back(
      {type, 16, {{.name = "a", .cbufferOffset = 0}, {.name = "b", .cbufferOffset = offset}}});
}

void withTags(Sample& s, std::initializer_list<dxil::EntryTag> tags) {
  s.asCompiled = true;
  for (const dxil::EntryTag tag : tags)
    s.entry().tags |= 1U << static_cast<u32>(tag);
}

ops::WaveSize& waveSize(Sample& s) {
  s.asCompiled = true;
  return s.entry().waveSize;
}

/// Puts one more index in the empty table that ends a compute shader's PSV0.
void addSpareIndex(Sample& s) {
  std::vector<u8>& state = s.part(PartKind::PipelineStateValidation);
  state[state.size() - 4] = 1;
  state.resize(state.size() + 4);
}

// clang-format off
constexpr Breach metadataTable[] = {
    BREACH(SmName, Mesh, 4, s.variable()),
    BREACH(SmDxilVersion, Compute, 2, s.shader.dxilVersion = {1, 1}),
    BREACH(MetaVersionSupported, Compute, 0, s.shader.validatorVersion = {1, 11}),
    BREACH(MetaTarget, Compute, 0, s.module.triple = "spirv"),
    BREACH(MetaKnown, Compute, 0, s.module.setNamedMetadata("mine", {s.module.tuple({})})),
    BREACH(MetaWellFormed, Compute, 0, s.finish(); s.module.setNamedMetadata("dx.entryPoints", {})),
    BREACH(MetaFlagsUsage, Compute, 0, s.finish(); s.shader.flags = maskOf(dxil::ShaderFlag::Doubles); encode(s.shader, s.module, dxil::MetadataFor::Program)),
    BREACH(SmIncompatibleShaderModel, Pixel, 0, s.input("SV_Barycentrics", 3)),

    BREACH(MetaEntryFunction, Compute, 0, s.entry().function = s.declare("missing")),
    BREACH(MetaComputeWithNode, Compute, 8, s.asCompiled = true; s.entry().node.launch = ops::NodeLaunch::Thread),
    BREACH(SmThreadGroupChannelRange, Compute, 0, s.entry().threads = {1, 1, 65}),
    BREACH(SmMaxTheadGroup, Mesh, 5, s.entry().threads = {43, 3, 1}),
    BREACH(SmWaveSizeValue, Compute, 6, s.entry().waveSize = {24}),
    BREACH(SmWaveSizeAllZeroWhenUndefined, Compute, 8, waveSize(s) = {0, 32}),
    BREACH(SmWaveSizeMaxAndPreferredZeroWhenNoRange, Compute, 8, waveSize(s) = {32, 0, 32}),
    BREACH(SmWaveSizeMaxGreaterThanMin, Compute, 8, waveSize(s) = {32, 16}),
    BREACH(SmWaveSizePreferredInRange, Compute, 8, waveSize(s) = {16, 32, 64}),
    BREACH(SmWaveSizeOnComputeOrNode, Pixel, 6, waveSize(s) = {32}),
    BREACH(SmWaveSizeNeedsSM66or67, Compute, 5, waveSize(s) = {32}),
    BREACH(SmWaveSizeRangeNeedsSM68Plus, Compute, 7, waveSize(s) = {16, 32}),
    BREACH(SmWaveSizeTagDuplicate, Compute, 8, withTags(s, {dxil::EntryTag::WaveSize, dxil::EntryTag::WaveSizeRange})),
    BREACH(SmGSOutputVertexCountRange, Geometry, 0, s.entry().geometry.maxVertexCount = 1025),
    BREACH(SmGSInstanceCountRange, Geometry, 0, s.entry().geometry.instanceCount = 33),
    BREACH(SmGSValidOutputPrimitiveTopology, Geometry, 0, s.entry().geometry.topology = ops::Topology::LineList),
    BREACH(SmGSValidInputPrimitive, Geometry, 0, s.entry().geometry.input = ops::InputPrimitive{4}),
    BREACH(SmGSTotalOutputVertexDataRange, Geometry, 0, s.entry().geometry.maxVertexCount = 257; s.output("A", 4)),
    BREACH(SmDSInputControlPointCountRange, Domain, 0, s.entry().tessellation.inputControlPoints = 33),
    BREACH(SmHSInputControlPointCountRange, Hull, 0, s.entry().tessellation.inputControlPoints = 33),
    BREACH(SmOutputControlPointCountRange, Hull, 0, s.entry().tessellation.outputControlPoints = 0),
    BREACH(SmZeroHSInputControlPointWithInput, Hull, 0, s.entry().tessellation.inputControlPoints = 0; s.input("A")),
    BREACH(SmValidDomain, Domain, 0, s.entry().tessellation.domain = {}),
    BREACH(MetaTessellatorPartition, Hull, 0, s.entry().tessellation.partitioning = {}),
    BREACH(MetaTessellatorOutputPrimitive, Hull, 0, s.entry().tessellation.output = {}),
    BREACH(MetaMaxTessFactor, Hull, 0, s.entry().tessellation.maxTessFactor = 65),
    BREACH(SmIsoLineOutputPrimitiveMismatch, Hull, 0, s.entry().tessellation.output = ops::TessOutput::TriangleCw),
    BREACH(SmTriOutputPrimitiveMismatch, Hull, 0, s.entry().tessellation.domain = ops::TessDomain::Quad),
    BREACH(SmTessFactorForDomain, Hull, 0, s.entry().tessellation.domain = ops::TessDomain::Tri),
    BREACH(SmTessFactorSizeMatchDomain, Domain, 0, s.patch("SV_TessFactor", 1, 3)),
    BREACH(SmInsideTessFactorSizeMatchDomain, Domain, 0, s.patch("SV_InsideTessFactor")),
    BREACH(SmMeshShaderMaxVertexCount, Mesh, 5, s.entry().mesh.maxVertexCount = 257),
    BREACH(SmMeshShaderMaxPrimitiveCount, Mesh, 5, s.entry().mesh.maxPrimitiveCount = 257),
    BREACH(SmMeshTotalSigRowCount, Mesh, 5, s.output("A", 1, 30); s.patch("B", 1, 3)),
    BREACH(SmMeshShaderOutputSize, Mesh, 5, s.entry().mesh.maxVertexCount = 225; s.output("A", 3, 11)),
    BREACH(SmMeshShaderInOutSize, Mesh, 5, s.entry().mesh.maxVertexCount = 256; s.output("A", 4, 8); s.entry().payloadSize = 16000),
    BREACH(DeclMultipleNodeInputs, Node, 8, s.entry().node.inputs.assign(2, {ops::NodeIoFlag::Input | ops::NodeIoFlag::DispatchRecord})),
    BREACH(DeclNodeLaunchInputType, Node, 8, s.entry().node.inputs.assign(1, {ops::NodeIoFlag::Input | ops::NodeIoFlag::ThreadRecord})),
    BREACH(SmRayShaderPayloadSize, Miss, 3, s.redefineEntry({s.recordPointer(2)})),

    BREACH(MetaDenseResIDs, Compute, 0, s.resource(RawBuffer).id = 1),
    BREACH(SmResourceRangeOverlap, Compute, 0, s.resource(RawBuffer).rangeSize = dxil::unboundedRange; s.resource(Texture2D)),
    BREACH(SmInvalidResourceKind, Compute, 0, s.resource(Invalid)),
    BREACH(SmInvalidResourceCompType, Compute, 0, s.resource(Texture2D).componentType = Component::SNormF16),
    BREACH(SmInvalidSamplerFeedbackType, Compute, 5, s.resource(FeedbackTexture2D, true).feedbackType = ops::SamplerFeedback{2}),
    BREACH(SmInvalidTextureKindOnUAV, Compute, 0, s.resource(TextureCube, true)),
    BREACH(SmSampleCountOnlyOn2DMS, Compute, 0, s.resource(Texture2D).sampleCount = 4),
    BREACH(SmROVOnlyInPS, Compute, 0, s.resource(RawBuffer, true).rasterizerOrdered = true),
    BREACH(SmCounterOnlyOnStructBuf, Compute, 0, s.resource(RawBuffer, true).hasCounter = true),
    BREACH(MetaCoherenceNotOnAppendConsume, Compute, 0, s.counter(); s.shader.resources[1][0].globallyCoherent = true),
    BREACH(MetaStructBufAlignment, Compute, 0, s.resource(StructuredBuffer).stride = 6),
    BREACH(MetaStructBufAlignmentOutOfBound, Compute, 0, s.resource(StructuredBuffer).stride = 2052),
    BREACH(MetaTextureType, Compute, 0, s.resource(Texture2D).symbol = s.module.undef(s.recordPointer(5))),
    BREACH(MetaValidSamplerMode, Compute, 0, s.resource(Sampler).samplerKind = ops::SamplerKind{3}),
    BREACH(SmCBufferSize, Compute, 0, s.resource(CBuffer).cbufferSize = 65540),
    BREACH(SmCBufferTemplateTypeMustBeStruct, Compute, 0, s.resource(CBuffer).symbol = s.module.undef(s.module.pointerType(TypeId::I32))),
    BREACH(SmCBufferOffsetOverlap, Compute, 0, layOutCBuffer(s, TypeId::Float, 0)),
    BREACH(SmCBufferElementOverflow, Compute, 0, layOutCBuffer(s, TypeId::Double, 12)),
    BREACH(SmCBufferArrayOffsetAlignment, Compute, 0, layOutCBuffer(s, s.array(1), 4)),

    BREACH(SmCSNoSignatures, Compute, 0, s.input("A")),
    BREACH(SmRayShaderSignatures, RayGeneration, 3, s.input("A")),
    BREACH(SmSemantic, Vertex, 0, s.input("SV_Depth")),
    BREACH(SmPSOutputSemantic, Pixel, 0, s.output("A")),
    BREACH(MetaSemanticLen, Vertex, 0, s.input("")),
    BREACH(HazardMetadata, Pixel, 0, s.input("SV_Position", 4).name = "SV_Target"),
    BREACH(MetaNoSemanticOverlap, Vertex, 0, s.input("Color"); s.input("COLOR")),
    BREACH(MetaDuplicateSysValue, Pixel, 0, s.input("SV_Position", 4); s.input("SV_Position", 4)),
    BREACH(MetaSignatureCompType, Vertex, 0, s.input("A").type = Component::Invalid),
    BREACH(MetaSemanticCompType, Pixel, 0, s.input("SV_Position", 3)),
    BREACH(MetaSemanticIndexMax, Pixel, 0, s.input("SV_Position", 4).semanticIndices = {1}),
    BREACH(MetaSystemValueRows, Pixel, 0, s.input("SV_Position", 4, 2)),
    BREACH(MetaInterpModeValid, Pixel, 0, s.input("A").interpolation = Mode::Invalid),
    BREACH(MetaIntegerInterpMode, Pixel, 0, s.input("A").type = Component::U32),
    BREACH(SmNoInterpMode, Vertex, 0, s.input("A").interpolation = Mode::Linear),
    BREACH(SmConstantInterpMode, Mesh, 5, s.patch("A").interpolation = Mode::Linear),
    BREACH(SmStreamIndexRange, Vertex, 0, s.output("A").stream = 1),
    BREACH(SmMultiStreamMustBePoint, Geometry, 0, s.output("A").stream = 1; s.entry().geometry.topology = ops::Topology::LineStrip),
    BREACH(SmNoPSOutputIdx, Pixel, 0, s.output("SV_Target", 4, 2)),
    BREACH(SmPSTargetIndexMatchesRow, Pixel, 0, s.output("SV_Target").startRow = 1),
    BREACH(SmPSTargetCol0, Pixel, 0, s.output("SV_Target").startColumn = 1),
    BREACH(SmPSMultipleDepthSemantic, Pixel, 0, s.output("SV_Depth"); s.output("SV_DepthLessEqual")),
    BREACH(SmPSConsistentInterp, Pixel, 0, s.input("SV_Position", 4); s.output("SV_DepthLessEqual")),
    BREACH(MetaBarycentricsFloat3, Pixel, 1, s.input("SV_Barycentrics", 2)),
    BREACH(MetaBarycentricsInterpolation, Pixel, 1, s.input("SV_Barycentrics", 3).interpolation = Mode::Constant),
    BREACH(MetaBarycentricsTwoPerspectives, Pixel, 1, s.input("SV_Barycentrics", 3); s.input("SV_Barycentrics", 3).semanticIndices = {1}),
    BREACH(MetaClipCullMaxRows, Pixel, 0, s.input("SV_ClipDistance", 1, 2); s.input("SV_CullDistance")),
    BREACH(MetaClipCullMaxComponents, Pixel, 0, s.input("SV_ClipDistance", 4); s.input("SV_CullDistance", 4); s.input("SV_CullDistance").semanticIndices = {1}),
    BREACH(MetaSemanticShouldBeAllocated, Vertex, 0, s.input("A").startRow = -1),
    BREACH(MetaSemanticShouldNotBeAllocated, Pixel, 0, s.output("SV_Depth").startRow = 0),
    BREACH(MetaSignatureOutOfRange, Pixel, 0, s.input("A", 2).startColumn = 3),
    BREACH(MetaSignatureOverlap, Pixel, 0, s.input("A", 2); s.inFirstRow("B", 1)),
    BREACH(MetaInterpModeInOneRow, Pixel, 0, s.input("A"); s.inFirstRow("B", 1).interpolation = Mode::Constant),
    BREACH(MetaSignatureDataWidth, Pixel, 2, s.shader.flags = maskOf(dxil::ShaderFlag::NativeLowPrecision); s.input("A"); s.inFirstRow("B", 1).type = Component::F16),
    BREACH(MetaSignatureIllegalComponentOrder, Pixel, 0, s.input("SV_ClipDistance"); s.inFirstRow("B", 1)),
    BREACH(MetaSignatureIndexConflict, Pixel, 0, s.input("A", 1, 2); s.inFirstRow("SV_PrimitiveID", 1)),
    BREACH(SmCompletePosition, Vertex, 0, s.output("SV_Position", 4); s.call(Op::StoreOutput, {0, 0, 0, 1})),
    BREACH(SmUndefinedOutput, Pixel, 0, s.output("SV_Depth")),

    BREACH(ContainerContentInvalid, Compute, 0, s.part(PartKind::Program).resize(40)),
    BREACH(ContainerContentMatches, Compute, 0, s.part(PartKind::PipelineStateValidation)[40] = 8),
    BREACH(ContainerUnusedItemInTable, Compute, 0, addSpareIndex(s)),
    BREACH(ContainerPartMatches, Compute, 0, s.part(PartKind::FeatureInfo)[0] = 1),
    BREACH(ContainerPartMatches, Vertex, 0, s.input("A"); s.part(PartKind::InputSignature)[16] = 1),
    BREACH(ContainerPartInvalid, Compute, 0, s.part(PartKind::RuntimeData)),
    BREACH(ContainerPartMissing, Compute, 0, s.assemble(); s.parts.erase(s.parts.begin())),
    BREACH(ContainerPartRepeated, Compute, 0, s.assemble(); s.parts.push_back(s.parts[0])),
    BREACH(ContainerRootSignatureIncompatible, Compute, 0, s.srv(RawBuffer); s.part(PartKind::RootSignature) = container::writeRootSignature({})),
    BREACH(SmProgramVersion, Compute, 0, s.part(PartKind::Program)[0] = 0x61),

    BREACH(HazardDataLayout, Compute, 0, s.module.dataLayout = "e"),
    BREACH(HazardIdent, Compute, 0, s.module.setNamedMetadata("llvm.ident", {})),
    BREACH(HazardViewIdState, Vertex, 0, s.input("A")),
    BREACH(HazardUnsigned, Compute, 0, s.assemble(); s.isSigned = false),
};
// clang-format on

} // namespace

std::span<const Breach> metadataBreaches() { return metadataTable; }

} // namespace dxilc::validate
