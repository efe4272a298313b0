#pragma once

#include "base/integers.h"

// The values are DXIL's. Decoding does not check ranges, so a value from a file may have no name here.

namespace dxilc::dxil {

enum class ComponentType : u32 {
  Invalid,
  I1,
  I16,
  U16,
  I32,
  U32,
  I64,
  U64,
  F16,
  F32,
  F64,
  SNormF16,
  UNormF16,
  SNormF32,
  UNormF32,
  SNormF64,
  UNormF64,
  PackedS8x32,
  PackedU8x32
};

enum class InterpolationMode : u32 {
  Undefined,
  Constant,
  Linear,
  LinearCentroid,
  LinearNoperspective,
  LinearNoperspectiveCentroid,
  LinearSample,
  LinearNoperspectiveSample,
  Invalid
};

enum class SemanticKind : u32 {
  Arbitrary,
  VertexID,
  InstanceID,
  Position,
  RenderTargetArrayIndex,
  ViewportArrayIndex,
  ClipDistance,
  CullDistance,
  OutputControlPointID,
  DomainLocation,
  PrimitiveID,
  GSInstanceID,
  SampleIndex,
  IsFrontFace,
  Coverage,
  InnerCoverage,
  Target,
  Depth,
  DepthLessEqual,
  DepthGreaterEqual,
  StencilRef,
  DispatchThreadID,
  GroupID,
  GroupIndex,
  GroupThreadID,
  TessFactor,
  InsideTessFactor,
  ViewID,
  Barycentrics,
  ShadingRate,
  CullPrimitive,
  StartVertexLocation,
  StartInstanceLocation,
  Invalid
};

enum class ResourceClass : u8 { Srv, Uav, CBuffer, Sampler };

enum class ResourceKind : u32 {
  Invalid,
  Texture1D,
  Texture2D,
  Texture2DMS,
  Texture3D,
  TextureCube,
  Texture1DArray,
  Texture2DArray,
  Texture2DMSArray,
  TextureCubeArray,
  TypedBuffer,
  RawBuffer,
  StructuredBuffer,
  CBuffer,
  Sampler,
  TBuffer,
  RTAccelerationStructure,
  FeedbackTexture2D,
  FeedbackTexture2DArray
};

constexpr bool isTexture(ResourceKind kind) {
  return kind >= ResourceKind::Texture1D && kind <= ResourceKind::TextureCubeArray;
}
constexpr bool isTyped(ResourceKind kind) { return isTexture(kind) || kind == ResourceKind::TypedBuffer; }
constexpr bool isMultisampled(ResourceKind kind) {
  return kind == ResourceKind::Texture2DMS || kind == ResourceKind::Texture2DMSArray;
}
constexpr bool isFeedbackTexture(ResourceKind kind) {
  return kind == ResourceKind::FeedbackTexture2D || kind == ResourceKind::FeedbackTexture2DArray;
}

enum class SamplerKind : u32 { Default, Comparison, Mono };
enum class SamplerFeedbackType : u32 { MinMip, MipRegionUsed };

enum class InputPrimitive : u32 {
  Undefined,
  Point,
  Line,
  Triangle,
  LineWithAdjacency = 6,
  TriangleWithAdjacency,
  ControlPointPatch1,
  ControlPointPatch32 = 39
};
enum class PrimitiveTopology : u32 { Undefined, PointList, LineList, LineStrip, TriangleList, TriangleStrip };
enum class TessellatorDomain : u32 { Undefined, IsoLine, Tri, Quad };
enum class TessellatorPartitioning : u32 { Undefined, Integer, Pow2, FractionalOdd, FractionalEven };
enum class TessellatorOutputPrimitive : u32 { Undefined, Point, Line, TriangleCW, TriangleCCW };
enum class MeshOutputTopology : u32 { Undefined, Line, Triangle };
enum class NodeLaunchType : u32 { Invalid, Broadcasting, Coalescing, Thread };
enum class MatrixOrientation : u32 { Undefined, RowMajor, ColumnMajor };
enum class HitGroupType : u32 { Triangle, ProceduralPrimitive };
enum class ControlFlowHint : u32 { Undefined, Branch, Flatten, FastOpt, AllowUavCondition, ForceCase, Call };

enum class ParameterQualifier : u32 {
  In,
  Out,
  Inout,
  InputPatch,
  OutputPatch,
  OutStream0,
  OutStream1,
  OutStream2,
  OutStream3,
  InputPrimitive,
  OutIndices,
  OutVertices,
  OutPrimitives,
  InPayload,
  NodeIO
};

enum class SubobjectKind : u32 {
  StateObjectConfig,
  GlobalRootSignature,
  LocalRootSignature,
  SubobjectToExportsAssociation = 8,
  RaytracingShaderConfig,
  RaytracingPipelineConfig,
  HitGroup,
  RaytracingPipelineConfig1
};

namespace address_space {
constexpr u32 local = 0, deviceMemory = 1, cbuffer = 2, groupShared = 3, generic = 4, immediateCBuffer = 5,
              nodeRecord = 6;
} // namespace address_space

/// Bits of NodeIO::flags.
namespace node_io {
constexpr u32 input = 0x1, output = 0x2, readWrite = 0x4, emptyRecord = 0x8, nodeArray = 0x10;
constexpr u32 threadRecord = 0x20, groupRecord = 0x40, dispatchRecord = 0x60, granularityMask = 0x60, kindMask = 0x7F;
constexpr u32 trackRWInputSharing = 0x100, globallyCoherent = 0x200;
} // namespace node_io

/// The number of a bit in Shader::flags.
enum class ShaderFlag : u8 {
  DisableOptimizations,
  DisableMathRefactoring,
  Doubles,
  ForceEarlyDepthStencil,
  RawAndStructuredBuffers,
  LowPrecisionPresent,
  DoubleExtensions,
  Msad,
  AllResourcesBound,
  ViewportAndRTArrayIndex,
  InnerCoverage,
  StencilRef,
  TiledResources,
  UavLoadAdditionalFormats,
  Level9ComparisonFiltering,
  Uavs64,
  UavsAtEveryStage,
  CSRawAndStructuredViaShader4X,
  Rovs,
  WaveOps,
  Int64Ops,
  ViewID,
  Barycentrics,
  NativeLowPrecision,
  ShadingRate,
  RaytracingTier1_1,
  SamplerFeedback,
  AtomicInt64OnTypedResource,
  AtomicInt64OnGroupShared,
  DerivativesInMeshAndAmpShaders,
  ResourceDescriptorHeapIndexing,
  SamplerDescriptorHeapIndexing,
  AtomicInt64OnHeapResource,
  ResourcesMayNotAlias,
  AdvancedTextureOps,
  WriteableMSAATextures,
  Reserved,
  SampleCmpGradientOrBias,
  ExtendedCommandInfo,
  UsesDerivatives,
  RequiresGroup
};

constexpr u64 maskOf(ShaderFlag flag) { return u64{1} << static_cast<u8>(flag); }

} // namespace dxilc::dxil
