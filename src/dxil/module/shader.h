#pragma once

#include "base/source_location.h"
#include "base/target.h"
#include "dxil/module/value.h"
#include "ops/pipeline.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

// The typed form of DXIL's metadata. It does not own its strings: decoded ones live in the module.
// Each `loc` is the HLSL that the compiler made the item from. Metadata does not hold it.
// Decoding does not check ranges, so an enumeration may hold a value with no name. One too large for it becomes 255.

namespace dxilc::dxil {

class Module;

using ops::ComponentType;
using ops::ResourceClass;
using ops::ResourceKind;
using ops::SignatureElement;

namespace address_space {
constexpr u32 local = 0, deviceMemory = 1, cbuffer = 2, groupShared = 3, generic = 4, immediateCBuffer = 5,
              nodeRecord = 6;
} // namespace address_space

enum class ControlFlowHint : u8 { Undefined, Branch, Flatten, FastOpt, AllowUavCondition, ForceCase, Call };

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

constexpr u32 unboundedRange = ~0U;

struct Resource {
  ResourceClass resourceClass = ResourceClass::Srv;
  ResourceKind kind = ResourceKind::Invalid;
  u32 id = 0;
  /// Undef of a pointer to the resource's struct type, or in a library its variable, perhaps behind a bitcast.
  ValueId symbol = ValueId::None;
  std::string_view name;
  u32 space = 0;
  u32 lowerBound = 0;
  u32 rangeSize = 1;

  ComponentType componentType = ComponentType::Invalid;
  u32 stride = 0;
  u32 sampleCount = 0;
  u32 cbufferSize = 0;
  ops::SamplerKind samplerKind = ops::SamplerKind::Default;
  ops::SamplerFeedback feedbackType = ops::SamplerFeedback::MinMip;
  bool globallyCoherent = false;
  bool reorderCoherent = false;
  bool hasCounter = false;
  bool rasterizerOrdered = false;
  bool usedByAtomic64 = false;
  SourceLoc loc = SourceLoc::None;
};

/// The tags of an entry point's properties.
enum class EntryTag : u8 {
  ShaderFlags,
  GeometryState,
  DomainState,
  HullState,
  NumThreads,
  AutoBindingSpace,
  RayPayloadSize,
  RayAttributeSize,
  ShaderKind,
  MeshState,
  AmplificationState,
  WaveSize,
  RootSignature,
  NodeLaunchType,
  NodeIsProgramEntry,
  NodeId,
  NodeLocalRootArgumentsTableIndex,
  NodeShareInputOf,
  NodeDispatchGrid,
  NodeMaxRecursionDepth,
  NodeInputs,
  NodeOutputs,
  NodeMaxDispatchGrid,
  WaveSizeRange,
  GroupSharedLimit
};

struct EntryPoint : ops::StageProperties {
  ValueId function = ValueId::None;
  std::string_view name;
  ops::Signatures signatures;
  ValueId patchConstantFunction = ValueId::None;
  /// Serialised. Only an entry of a library keeps it here.
  std::vector<u8> rootSignature;

  /// Set by decoding: a bit for each EntryTag that was present.
  u32 tags = 0;
  /// Set by decoding: the elements whose recorded ID is not their position.
  std::vector<std::string_view> misnumberedElements;
  SourceLoc loc = SourceLoc::None;

  bool has(EntryTag tag) const { return tags >> static_cast<u8>(tag) & 1; }
};

enum class MatrixOrientation : u8 { Undefined, RowMajor, ColumnMajor };

struct MatrixAnnotation {
  u32 rows = 0;
  u32 columns = 0;
  MatrixOrientation orientation = MatrixOrientation::Undefined;
};

/// What is zero, empty or absent is not written.
struct FieldAnnotation {
  std::string_view name;
  std::string_view semantic;
  std::optional<u32> cbufferOffset;
  ComponentType componentType = ComponentType::Invalid;
  ops::Interpolation interpolation = ops::Interpolation::Undefined;
  MatrixAnnotation matrix;
  u32 vectorSize = 0;
  bool precise = false;
  bool usedInCBuffer = false;
  /// The two words of a dx.types.ResourceProperties.
  std::optional<std::array<u32, 2>> resourceProperties;
  u32 bitWidth = 0;
  std::vector<FieldAnnotation> bitFields;
};

/// A type, or if that is None an integer.
struct TemplateArgument {
  TypeId type = TypeId::None;
  i64 value = 0;
};

struct StructAnnotation {
  TypeId type = TypeId::None;
  u32 cbufferSize = 0;
  std::vector<FieldAnnotation> fields;
  std::vector<TemplateArgument> templateArguments;
};

enum class ParameterQualifier : u8 {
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

struct ParameterAnnotation {
  ParameterQualifier qualifier = ParameterQualifier::In;
  FieldAnnotation field;
  std::vector<u32> semanticIndices;
};

struct FunctionAnnotation {
  ValueId function = ValueId::None;
  /// DXC gives the result of an entry point the qualifier Out.
  ParameterAnnotation result;
  std::vector<ParameterAnnotation> parameters;
};

struct PayloadAnnotation {
  TypeId type = TypeId::None;
  /// For each field, four bits each for caller, closest hit, miss and any hit, of which 1 is read and 2 is write.
  std::vector<u32> fieldAccess;
};

/// An entry of dx.counters, which the STAT part has.
struct Counter {
  std::string_view name;
  u32 value = 0;
};

struct Shader {
  Stage stage = Stage::Compute;
  /// The minor version of lib_6_x is 15.
  Version shaderModel{6, 0};
  Version dxilVersion{1, 0};
  Version validatorVersion{1, 9};
  /// See ShaderFlag.
  u64 flags = 0;
  std::optional<u32> autoBindingSpace;

  /// Indexed by ResourceClass.
  std::array<std::vector<Resource>, 4> resources;
  /// One, or any number in a library. The nameless first record of a library is not among them.
  std::vector<EntryPoint> entryPoints;
  /// The words of dx.viewIdState.
  std::vector<u32> viewIdState;
  /// dx.rootSignature, which DXC moves to its own part before it writes a container.
  std::vector<u8> rootSignature;
  std::vector<StructAnnotation> structAnnotations;
  std::vector<FunctionAnnotation> functionAnnotations;
  std::vector<PayloadAnnotation> payloadAnnotations;
  std::vector<ops::Subobject> subobjects;
  std::vector<Counter> counters;

  /// Set by decoding: some list had a tag that DXIL does not define.
  bool hasUnknownTags = false;

  bool isLibrary() const { return stage == Stage::Library; }
  bool has(ShaderFlag flag) const { return flags & maskOf(flag); }
  std::vector<Resource>& resourcesOf(ResourceClass kind) { return resources[static_cast<u8>(kind)]; }
  const std::vector<Resource>& resourcesOf(ResourceClass kind) const { return resources[static_cast<u8>(kind)]; }
};

/// What the container keeps of a shader's metadata in each of its modules.
enum class MetadataFor : u8 {
  /// Leaves out counters. From validator 1.5 on it also leaves out annotations of structs, and what a library does not
  /// need of function annotations and resource names.
  Program,
  /// The same with nothing left out but the counters, as in a debug module.
  ProgramWithReflection,
  /// Everything, in the form that reflection reads whatever the shader model.
  Reflection
};

/// Replaces the module's dx.* metadata. The caller adds llvm.ident first. Subobjects and `Shader::rootSignature` are
/// not written, since a container keeps them in other parts.
void encode(const Shader& shader, Module& module, MetadataFor purpose);

struct MetadataError {
  std::string message;
};

/// Throws MetadataError where the metadata has the wrong shape. Values are not checked.
Shader decode(const Module& module);

} // namespace dxilc::dxil
