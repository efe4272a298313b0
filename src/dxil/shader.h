#pragma once

#include "base/source_location.h"
#include "base/target.h"
#include "dxil/enums.h"
#include "dxil/value.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

// The typed form of DXIL's metadata. It does not own its strings: decoded ones live in the module.
// Each `loc` is the HLSL that the compiler made the item from. Metadata does not hold it.

namespace dxilc::dxil {

class Module;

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
  SamplerKind samplerKind = SamplerKind::Default;
  SamplerFeedbackType feedbackType = SamplerFeedbackType::MinMip;
  bool globallyCoherent = false;
  bool reorderCoherent = false;
  bool hasCounter = false;
  bool rasterizerOrdered = false;
  bool usedByAtomic64 = false;
  SourceLoc loc = SourceLoc::None;
};

struct SignatureElement {
  u32 id = 0;
  /// The semantic without its index.
  std::string_view name;
  ComponentType componentType = ComponentType::Invalid;
  SemanticKind kind = SemanticKind::Arbitrary;
  /// One for each row.
  std::vector<u32> semanticIndices;
  InterpolationMode interpolation = InterpolationMode::Undefined;
  u32 rows = 1;
  u32 columns = 1;
  /// Both are -1 for an element that is not packed.
  i32 startRow = -1;
  i32 startColumn = -1;
  u32 stream = 0;
  /// Both masks count from the element's own first column.
  u32 dynamicIndexMask = 0;
  u32 usageMask = 0;
  SourceLoc loc = SourceLoc::None;

  bool isPacked() const { return startRow != -1 && startColumn != -1; }
};

using Signature = std::vector<SignatureElement>;

struct GeometryState {
  InputPrimitive inputPrimitive = InputPrimitive::Undefined;
  u32 maxVertexCount = 0;
  u32 streamMask = 0;
  PrimitiveTopology topology = PrimitiveTopology::Undefined;
  u32 instanceCount = 1;
};

/// A domain shader has only `domain` and `inputControlPoints`.
struct TessellationState {
  ValueId patchConstantFunction = ValueId::None;
  u32 inputControlPoints = 0;
  u32 outputControlPoints = 0;
  TessellatorDomain domain = TessellatorDomain::Undefined;
  TessellatorPartitioning partitioning = TessellatorPartitioning::Undefined;
  TessellatorOutputPrimitive outputPrimitive = TessellatorOutputPrimitive::Undefined;
  float maxTessFactor = 64;
};

struct MeshState {
  u32 maxVertexCount = 0;
  u32 maxPrimitiveCount = 0;
  MeshOutputTopology topology = MeshOutputTopology::Undefined;
};

/// All zero for none. A single size sets only `min`.
struct WaveSize {
  u32 min = 0;
  u32 max = 0;
  u32 preferred = 0;
};

struct NodeId {
  std::string_view name;
  u32 index = 0;
};

struct NodeRecordType {
  u32 size = 0;
  u32 alignment = 0;
  /// Of the SV_DispatchGrid field, which is absent if it has no components.
  u32 gridOffset = 0;
  ComponentType gridComponentType = ComponentType::Invalid;
  u32 gridComponents = 0;
};

struct NodeIO {
  /// See namespace `node_io`.
  u32 flags = 0;
  NodeRecordType record;
  u32 maxRecords = 0;
  NodeId outputId;
  i32 maxRecordsSharedWith = -1;
  u32 outputArraySize = 0;
  bool allowSparseNodes = false;
};

struct NodeState {
  NodeLaunchType launchType = NodeLaunchType::Invalid;
  bool isProgramEntry = false;
  NodeId id;
  NodeId shareInputOf;
  i32 localRootArgumentsTableIndex = -1;
  std::array<u32, 3> dispatchGrid{};
  std::array<u32, 3> maxDispatchGrid{};
  u32 maxRecursionDepth = 0;
  std::vector<NodeIO> inputs;
  std::vector<NodeIO> outputs;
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

struct EntryPoint {
  ValueId function = ValueId::None;
  std::string_view name;
  Stage stage = Stage::Invalid;
  Signature inputs;
  Signature outputs;
  /// Patch constants, or a mesh shader's per-primitive outputs.
  Signature patchConstants;

  std::array<u32, 3> numThreads{};
  WaveSize waveSize;
  bool earlyDepthStencil = false;
  /// Of a mesh, amplification or ray-tracing shader. For a callable shader, the size of its parameter.
  u32 payloadSize = 0;
  u32 attributeSize = 0;
  GeometryState geometry;
  TessellationState tessellation;
  MeshState mesh;
  NodeState node;
  /// Serialised. Only an entry of a library keeps it here.
  std::vector<u8> rootSignature;

  /// Set by decoding: a bit for each EntryTag that was present.
  u32 tags = 0;
  SourceLoc loc = SourceLoc::None;

  bool has(EntryTag tag) const { return tags >> static_cast<u8>(tag) & 1; }
};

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
  InterpolationMode interpolation = InterpolationMode::Undefined;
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

/// Each kind uses some of the fields.
struct Subobject {
  std::string_view name;
  SubobjectKind kind = SubobjectKind::StateObjectConfig;
  u32 flags = 0;
  std::vector<u8> rootSignature;
  std::string_view rootSignatureText;
  std::string_view associatedSubobject;
  std::vector<std::string_view> exports;
  u32 maxPayloadSize = 0;
  u32 maxAttributeSize = 0;
  u32 maxTraceRecursionDepth = 0;
  HitGroupType hitGroupType = HitGroupType::Triangle;
  std::string_view anyHit;
  std::string_view closestHit;
  std::string_view intersection;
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
  std::vector<Subobject> subobjects;
  std::vector<Counter> counters;

  /// Set by decoding: some list had a tag that DXIL does not define.
  bool hasUnknownTags = false;

  bool isLibrary() const { return stage == Stage::Library; }
  bool has(ShaderFlag flag) const { return flags & maskOf(flag); }
  std::vector<Resource>& resourcesOf(ResourceClass kind) { return resources[static_cast<u8>(kind)]; }
  const std::vector<Resource>& resourcesOf(ResourceClass kind) const { return resources[static_cast<u8>(kind)]; }
};

/// What the container keeps of a shader's metadata in each of its two modules.
enum class MetadataFor : u8 {
  /// Leaves out counters, subobjects and struct annotations, and but for a library's, function annotations and
  /// resource names. Before validator 1.5 it keeps the names and annotations, as DXC does.
  Program,
  /// Everything, in the form that reflection reads whatever the shader model.
  Reflection
};

/// Replaces the module's dx.* metadata. The caller adds llvm.ident first.
void encode(const Shader& shader, Module& module, MetadataFor purpose);

struct MetadataError {
  std::string message;
};

/// Throws MetadataError where the metadata has the wrong shape. Values are not checked.
Shader decode(const Module& module);

/// "cs", "lib" and so on. Empty for the stages that only libraries hold.
std::string_view profilePrefixOf(Stage stage);

} // namespace dxilc::dxil
