#pragma once

#include "ops/pipeline.h"

namespace dxilc::ops {

/// A place where a semantic can stand. The values are DXIL's.
enum class SignaturePoint : u8 {
  VertexIn,
  VertexOut,
  /// The parameters of a patch constant function, other than patches.
  PatchFunctionIn,
  /// The parameters of a hull shader, other than its patch.
  HullIn,
  HullPointIn,
  HullPointOut,
  PatchConstantOut,
  DomainIn,
  DomainPointIn,
  DomainOut,
  GeometryVertexIn,
  /// The parameters of a geometry shader that are not per vertex.
  GeometryIn,
  GeometryOut,
  PixelIn,
  PixelOut,
  ComputeIn,
  MeshIn,
  MeshOut,
  MeshPrimitiveOut,
  AmplificationIn,
  Invalid
};

enum class SignatureKind : u8 { Input, Output, PatchOrPrimitive };

inline constexpr std::array signatureKinds{SignatureKind::Input, SignatureKind::Output,
                                           SignatureKind::PatchOrPrimitive};

/// One of the three lists of a Signatures.
template <class AnySignatures> auto& elementsOf(AnySignatures& signatures, SignatureKind kind) {
  if (kind == SignatureKind::Input)
    return signatures.input;
  return kind == SignatureKind::Output ? signatures.output : signatures.patchOrPrimitive;
}

/// What a semantic means at a signature point.
enum class Interpretation : u8 {
  NotAllowed,
  SystemValue,
  /// A system-generated value, which goes last in its register.
  Generated,
  /// It passes through like a semantic of the user's, and its element has SemanticKind::Arbitrary.
  Arbitrary,
  /// An operation reads it, and it has no element.
  NotInSignature,
  /// It has an element but no register.
  NotPacked,
  Target,
  TessFactor,
  /// An operation reads it, but it has an element with no register.
  Shadow,
  ClipCull
};

/// Whether an element takes a register.
constexpr bool isPacked(Interpretation meaning) {
  return meaning != Interpretation::NotAllowed && meaning != Interpretation::NotInSignature &&
         meaning != Interpretation::NotPacked && meaning != Interpretation::Shadow;
}

constexpr bool isDepth(SemanticKind kind) {
  return kind >= SemanticKind::Depth && kind <= SemanticKind::DepthGreaterEqual;
}

/// Takes a name without its index, in any case. An unknown name that starts with SV_ is Invalid.
SemanticKind semanticKindOf(std::string_view name);
/// Such as "SV_Position", which is how a signature spells it. Empty for Arbitrary and Invalid.
std::string_view systemValueName(SemanticKind kind);

Interpretation interpret(SemanticKind kind, SignaturePoint point, Version shaderModel);

/// Where an element of a signature stands. The kind matters only for a geometry shader's SV_PrimitiveID.
SignaturePoint signaturePointOf(Stage stage, SignatureKind signature, SemanticKind kind = SemanticKind::Arbitrary);

} // namespace dxilc::ops
