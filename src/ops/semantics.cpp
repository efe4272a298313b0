#include "ops/semantics.h"

#include "base/text.h"

#include <algorithm>
#include <initializer_list>

namespace dxilc::ops {
namespace {

using enum SignaturePoint;
using Meaning = Interpretation;

constexpr u32 at(std::initializer_list<SignaturePoint> points) {
  u32 set = 0;
  for (const SignaturePoint point : points)
    set |= 1U << static_cast<u32>(point);
  return set;
}

/// The vertices that travel from a vertex shader to the rasteriser.
constexpr u32 travelling =
    at({VertexOut, HullPointIn, HullPointOut, DomainPointIn, DomainOut, GeometryVertexIn, GeometryOut, PixelIn});
constexpr u32 patchConstants = at({PatchConstantOut, DomainIn});
/// Where the rasteriser's system values mean nothing.
constexpr u32 unrasterised = at({VertexIn}) | patchConstants;
constexpr u32 perVertex = travelling | at({MeshOut});
constexpr u32 perPrimitive = travelling | at({MeshPrimitiveOut});
constexpr u32 threadGroups = at({ComputeIn, MeshIn, AmplificationIn});

struct SemanticRule {
  u32 points = 0;
  Meaning meaning = Meaning::NotAllowed;
};

struct SemanticInfo {
  std::string_view name;
  std::array<SemanticRule, 4> rules;
  /// Of the first shader model 6 that has it.
  u8 minorVersion = 0;
};

/// In the order of SemanticKind.
// clang-format off
constexpr SemanticInfo semanticTable[] = {
    {"", {{{perVertex | perPrimitive | unrasterised, Meaning::Arbitrary}}}},
    {"SV_VertexID", {{{at({VertexIn}), Meaning::SystemValue}}}},
    {"SV_InstanceID", {{{at({VertexIn}), Meaning::SystemValue}, {travelling, Meaning::Arbitrary}}}},
    {"SV_Position", {{{perVertex, Meaning::SystemValue}, {unrasterised, Meaning::Arbitrary}}}},
    {"SV_RenderTargetArrayIndex", {{{perPrimitive, Meaning::SystemValue}, {unrasterised, Meaning::Arbitrary}}}},
    {"SV_ViewportArrayIndex", {{{perPrimitive, Meaning::SystemValue}, {unrasterised, Meaning::Arbitrary}}}},
    {"SV_ClipDistance", {{{perVertex, Meaning::ClipCull}, {unrasterised, Meaning::Arbitrary}}}},
    {"SV_CullDistance", {{{perVertex, Meaning::ClipCull}, {unrasterised, Meaning::Arbitrary}}}},
    {"SV_OutputControlPointID", {{{at({HullIn}), Meaning::NotInSignature}}}},
    {"SV_DomainLocation", {{{at({DomainIn}), Meaning::NotInSignature}}}},
    {"SV_PrimitiveID", {{{at({PatchFunctionIn, HullIn, DomainIn}), Meaning::NotInSignature},
                         {at({GeometryIn}), Meaning::Shadow},
                         {at({GeometryOut, PixelIn}), Meaning::Generated},
                         {at({MeshPrimitiveOut}), Meaning::SystemValue}}}},
    {"SV_GSInstanceID", {{{at({GeometryIn}), Meaning::NotInSignature}}}},
    {"SV_SampleIndex", {{{at({PixelIn}), Meaning::Shadow}}}},
    {"SV_IsFrontFace", {{{at({GeometryOut, PixelIn}), Meaning::Generated}}}},
    {"SV_Coverage", {{{at({PixelIn}), Meaning::NotInSignature}, {at({PixelOut}), Meaning::NotPacked}}}},
    {"SV_InnerCoverage", {{{at({PixelIn}), Meaning::NotInSignature}}}},
    {"SV_Target", {{{at({PixelOut}), Meaning::Target}}}},
    {"SV_Depth", {{{at({PixelOut}), Meaning::NotPacked}}}},
    {"SV_DepthLessEqual", {{{at({PixelOut}), Meaning::NotPacked}}}},
    {"SV_DepthGreaterEqual", {{{at({PixelOut}), Meaning::NotPacked}}}},
    {"SV_StencilRef", {{{at({PixelOut}), Meaning::NotPacked}}}},
    {"SV_DispatchThreadID", {{{threadGroups, Meaning::NotInSignature}}}},
    {"SV_GroupID", {{{threadGroups, Meaning::NotInSignature}}}},
    {"SV_GroupIndex", {{{threadGroups, Meaning::NotInSignature}}}},
    {"SV_GroupThreadID", {{{threadGroups, Meaning::NotInSignature}}}},
    {"SV_TessFactor", {{{patchConstants, Meaning::TessFactor}}}},
    {"SV_InsideTessFactor", {{{patchConstants, Meaning::TessFactor}}}},
    {"SV_ViewID", {{{at({VertexIn, PatchFunctionIn, HullIn, DomainIn, GeometryIn, PixelIn, MeshIn}), Meaning::NotInSignature}}}, 1},
    {"SV_Barycentrics", {{{at({PixelIn}), Meaning::NotPacked}}}, 1},
    {"SV_ShadingRate", {{{perPrimitive, Meaning::SystemValue}}}, 4},
    {"SV_CullPrimitive", {{{at({PixelIn}), Meaning::NotInSignature}, {at({MeshPrimitiveOut}), Meaning::NotPacked}}}},
    {"SV_StartVertexLocation", {{{at({VertexIn}), Meaning::NotInSignature}}}, 8},
    {"SV_StartInstanceLocation", {{{at({VertexIn}), Meaning::NotInSignature}}}, 8},
};
// clang-format on
static_assert(std::size(semanticTable) == static_cast<size_t>(SemanticKind::Invalid));

} // namespace

SemanticKind semanticKindOf(std::string_view name) {
  if (!equalsIgnoringCase(name.substr(0, 3), "SV_"))
    return SemanticKind::Arbitrary;
  const auto* found =
      std::ranges::find_if(semanticTable, [&](const SemanticInfo& row) { return equalsIgnoringCase(row.name, name); });
  return static_cast<SemanticKind>(found - std::begin(semanticTable));
}

std::string_view systemValueName(SemanticKind kind) {
  return kind < SemanticKind::Invalid ? semanticTable[static_cast<u32>(kind)].name : std::string_view();
}

Interpretation interpret(SemanticKind kind, SignaturePoint point, Version shaderModel) {
  if (kind >= SemanticKind::Invalid)
    return Meaning::NotAllowed;
  const SemanticInfo& row = semanticTable[static_cast<u32>(kind)];
  for (const SemanticRule& rule : row.rules) {
    if ((rule.points & at({point})) && shaderModel.atLeast(6, row.minorVersion))
      return rule.meaning;
  }
  return Meaning::NotAllowed;
}

SignaturePoint signaturePointOf(Stage stage, SignatureKind signature, SemanticKind kind) {
  const auto choose = [signature](SignaturePoint input, SignaturePoint output, SignaturePoint patch = Invalid) {
    return std::array{input, output, patch}[static_cast<u32>(signature)];
  };
  switch (stage) {
  case Stage::Vertex: return choose(VertexIn, VertexOut);
  case Stage::Hull: return choose(HullPointIn, HullPointOut, PatchConstantOut);
  case Stage::Domain: return choose(DomainPointIn, DomainOut, DomainIn);
  case Stage::Geometry: return choose(kind == SemanticKind::PrimitiveId ? GeometryIn : GeometryVertexIn, GeometryOut);
  case Stage::Pixel: return choose(PixelIn, PixelOut);
  case Stage::Compute: return choose(ComputeIn, Invalid);
  case Stage::Mesh: return choose(MeshIn, MeshOut, MeshPrimitiveOut);
  case Stage::Amplification: return choose(AmplificationIn, Invalid);
  default: return Invalid;
  }
}

} // namespace dxilc::ops
