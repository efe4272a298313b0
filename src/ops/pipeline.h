#pragma once

#include "base/source_location.h"
#include "base/target.h"
#include "ops/operands.h"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

// What an entry point tells the pipeline. Every enumerator's value is fixed by DXIL.

namespace dxilc::ops {

enum class SemanticKind : u8 {
  Arbitrary,
  VertexId,
  InstanceId,
  Position,
  RenderTargetArrayIndex,
  ViewportArrayIndex,
  ClipDistance,
  CullDistance,
  OutputControlPointId,
  DomainLocation,
  PrimitiveId,
  GsInstanceId,
  SampleIndex,
  IsFrontFace,
  Coverage,
  InnerCoverage,
  Target,
  Depth,
  DepthLessEqual,
  DepthGreaterEqual,
  StencilRef,
  DispatchThreadId,
  GroupId,
  GroupIndex,
  GroupThreadId,
  TessFactor,
  InsideTessFactor,
  ViewId,
  Barycentrics,
  ShadingRate,
  CullPrimitive,
  StartVertexLocation,
  StartInstanceLocation,
  Invalid
};

enum class Interpolation : u8 {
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

/// Its ID, which loads and stores give, is its position in its signature.
struct SignatureElement {
  /// The semantic without its index, as the source spells it.
  std::string_view name;
  SemanticKind kind = SemanticKind::Arbitrary;
  ComponentType type = ComponentType::Invalid;
  Interpolation interpolation = Interpolation::Undefined;
  /// One for each row.
  std::vector<u32> semanticIndices;
  u32 rows = 1;
  u8 columns = 1;
  u8 stream = 0;

  /// Set by packing. Both stay -1 for an element that takes no register.
  i32 startRow = -1;
  i8 startColumn = -1;
  /// Set from the code. Bit 0 is the element's own first column.
  u8 usageMask = 0;
  u8 dynamicIndexMask = 0;

  bool isAllocated() const { return startRow != -1; }
};

struct Signatures {
  std::vector<SignatureElement> input;
  std::vector<SignatureElement> output;
  /// The patch constants of a hull or domain shader, or the per-primitive outputs of a mesh shader.
  std::vector<SignatureElement> patchOrPrimitive;
};

enum class InputPrimitive : u8 {
  Undefined,
  Point,
  Line,
  Triangle,
  LineAdjacent = 6,
  TriangleAdjacent,
  Patch1,
  Patch32 = 39
};
enum class Topology : u8 { Undefined, PointList, LineList, LineStrip, TriangleList, TriangleStrip };
enum class TessDomain : u8 { Undefined, IsoLine, Tri, Quad };
enum class TessPartitioning : u8 { Undefined, Integer, Pow2, FractionalOdd, FractionalEven };
enum class TessOutput : u8 { Undefined, Point, Line, TriangleCw, TriangleCcw };
enum class MeshTopology : u8 { Undefined, Line, Triangle };
enum class NodeLaunch : u8 { Invalid, Broadcasting, Coalescing, Thread };

/// All zero for none, and only `min` for one size.
struct WaveSize {
  u32 min = 0, max = 0, preferred = 0;
};

struct GeometryProperties {
  InputPrimitive input = InputPrimitive::Undefined;
  u32 maxVertexCount = 0;
  /// A bit for each stream that is declared.
  u32 streamMask = 0;
  Topology topology = Topology::Undefined;
  u32 instanceCount = 1;
};

/// A domain shader has only the first two.
struct TessellationProperties {
  TessDomain domain = TessDomain::Undefined;
  u32 inputControlPoints = 0;
  u32 outputControlPoints = 0;
  TessPartitioning partitioning = TessPartitioning::Undefined;
  TessOutput output = TessOutput::Undefined;
  float maxTessFactor = 64;
};

struct MeshProperties {
  u32 maxVertexCount = 0;
  u32 maxPrimitiveCount = 0;
  MeshTopology topology = MeshTopology::Undefined;
};

struct NodeIoFlag {
  static constexpr u32 Input = 1, Output = 2, ReadWrite = 4, EmptyRecord = 8, NodeArray = 0x10, ThreadRecord = 0x20,
                       GroupRecord = 0x40, DispatchRecord = 0x60, GranularityMask = 0x60, KindMask = 0x7f,
                       TrackRwInputSharing = 0x100, GloballyCoherent = 0x200;
};

struct NodeId {
  std::string_view name;
  u32 index = 0;
};

/// The field of a record that has SV_DispatchGrid. No components means no such field.
struct DispatchGridField {
  u32 offset = 0;
  ComponentType type = ComponentType::Invalid;
  u32 components = 0;
};

/// An input or an output of a node.
struct NodePort {
  /// A set of NodeIoFlag.
  u32 flags = 0;
  u32 recordSize = 0;
  u32 recordAlignment = 0;
  DispatchGridField dispatchGrid;
  u32 maxRecords = 0;
  /// The rest is for outputs.
  NodeId target;
  i32 maxRecordsSharedWith = -1;
  u32 arraySize = 0;
  bool allowSparseNodes = false;
};

struct NodeProperties {
  NodeLaunch launch = NodeLaunch::Invalid;
  bool isProgramEntry = false;
  NodeId id;
  NodeId sharesInputOf;
  i32 localRootArgumentsTableIndex = -1;
  std::array<u32, 3> dispatchGrid{};
  std::array<u32, 3> maxDispatchGrid{};
  u32 maxRecursionDepth = 0;
  std::vector<NodePort> inputs;
  std::vector<NodePort> outputs;
};

/// What does not apply to the stage keeps its default.
struct StageProperties {
  Stage stage = Stage::Invalid;
  std::array<u32, 3> threads{};
  WaveSize waveSize;
  std::optional<u32> groupSharedLimit;
  bool earlyDepthStencil = false;
  GeometryProperties geometry;
  TessellationProperties tessellation;
  MeshProperties mesh;
  /// The bytes of a ray payload, a callable shader's parameter or a mesh payload.
  u32 payloadSize = 0;
  /// The bytes of a hit's attributes.
  u32 attributeSize = 0;
  NodeProperties node;
};

enum class SubobjectKind : u8 {
  StateObjectConfig,
  GlobalRootSignature,
  LocalRootSignature,
  ExportsAssociation = 8,
  RaytracingShaderConfig,
  RaytracingPipelineConfig,
  HitGroup,
  RaytracingPipelineConfig1
};

/// A part of a state object, declared in a library.
struct Subobject {
  SubobjectKind kind;
  std::string_view name;
  /// In the order of the initialiser. For a hit group, the first is 1 if its primitives are procedural.
  std::array<u32, 2> numbers{};
  /// The any-hit, closest-hit and intersection shaders of a hit group; the subobject of an association, and then
  /// each export; or the text of a root signature.
  std::vector<std::string_view> strings;
  /// Serialised.
  std::vector<u8> rootSignature;
  SourceLoc loc = SourceLoc::None;
};

} // namespace dxilc::ops
