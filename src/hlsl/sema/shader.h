#pragma once

// What a checked entry point exchanges with the pipeline.

#include "hlsl/sema/types.h"
#include "ops/semantics.h"

namespace dxilc::sema {

struct Attribute;
struct Function;
struct Variable;

/// A leaf field of a port. The arrays around it, like the vectors of a matrix, are its rows.
struct Varying {
  const Type* type;
  /// Its semantic, without the index.
  std::string_view name;
  /// The semantic's index for each row.
  std::vector<u32> indices;
  ops::SemanticKind kind = ops::SemanticKind::Arbitrary;
  ops::Interpretation meaning = ops::Interpretation::Arbitrary;
  ops::Interpolation interpolation = ops::Interpolation::Undefined;
  bool isPrecise = false;
  /// As it is written where it is declared, or around it.
  std::string_view semantic;
  /// How many varyings have taken that semantic before it.
  u32 positionInSemantic = 0;
  /// Of its own declaration.
  std::span<const Attribute> attributes;
  /// Counts the varyings of a shader. What a patch constant function reads has the number of the hull shader's own.
  u32 number = 0;

  bool isGivenByOperation() const {
    return meaning == ops::Interpretation::NotInSignature || meaning == ops::Interpretation::Shadow;
  }
};

enum class PortRole : u8 {
  Input,
  Output,
  /// One distance of [clipplanes].
  ClipDistance,
  Patch,
  /// The vertices that a geometry shader takes as an array.
  Primitive,
  Stream,
  MeshVertices,
  MeshPrimitives,
  MeshIndices,
  MeshPayload
};

/// A parameter or a result. An `inout` parameter is an Input and then an Output.
struct Port {
  PortRole role;
  /// Null for a result or a clip distance.
  const Variable* parameter;
  /// Of one vertex or primitive, if it holds several.
  const Type* type;
  ops::SignaturePoint point = ops::SignaturePoint::Invalid;
  u8 stream = 0;
  std::vector<Varying> varyings;
};

struct Shader {
  const Function* function;
  /// All but the sizes of payloads and of a hit's attributes.
  ops::StageProperties properties;
  /// The result comes first, and the clip distances last. A ray-tracing shader has none, and a node has its thread IDs.
  std::vector<Port> ports;
  /// Those of a hull shader's patch constant function.
  std::vector<Port> patchFunctionPorts;
  u32 varyingCount = 0;
};

constexpr bool isRayStage(Stage stage) { return stage >= Stage::RayGeneration && stage <= Stage::Callable; }

/// Which of a stage's three sets of varyings a point is in.
ops::SignatureKind signatureAt(ops::SignaturePoint point);

/// The ops::NodeIoFlags that the type of a node's input, output or output records has, whatever its record.
u32 nodeFlagsOf(const Type* type);
/// NodeIoFlag::TrackRwInputSharing if the type's record asks for it, or else zero.
u32 trackingFlagOf(const Type* type);

} // namespace dxilc::sema
