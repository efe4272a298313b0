#include "hlsl/lower/vulkan/stages/system_values.h"

#include "base/text.h"

namespace dxilc::lower::vulkan {

using spv::BuiltIn;

namespace {

BuiltIn builtinNamed(std::string_view name) {
  constexpr std::pair<std::string_view, BuiltIn> names[] = {
      {"PointSize", BuiltIn::PointSize},   {"HelperInvocation", BuiltIn::HelperInvocation},
      {"BaseVertex", BuiltIn::BaseVertex}, {"BaseInstance", BuiltIn::BaseInstance},
      {"DrawIndex", BuiltIn::DrawIndex},   {"DeviceIndex", BuiltIn::DeviceIndex}};
  return std::ranges::find_if(names, [&](const auto& row) { return equalsIgnoringCase(row.first, name); })->second;
}

} // namespace

bool lacksPerspective(ops::Interpolation mode) {
  using enum ops::Interpolation;
  return mode == LinearNoperspective || mode == LinearNoperspectiveCentroid || mode == LinearNoperspectiveSample;
}

std::optional<BuiltIn> builtinOf(const sema::Varying& varying, ops::SignaturePoint point) {
  using enum ops::SignaturePoint;
  using Kind = ops::SemanticKind;
  if (const sema::Attribute* named = sema::find(varying.attributes, sema::AttributeKind::VkBuiltin))
    return builtinNamed(named->arguments[0].text);
  const auto onlyIf = [](bool holds, BuiltIn builtin) { return holds ? std::optional(builtin) : std::nullopt; };
  const bool meetsRasterizer = point == VertexOut || point == DomainOut || point == GeometryOut || point == MeshOut ||
                               point == MeshPrimitiveOut || point == PixelIn;
  switch (varying.kind) {
  case Kind::VertexId: return BuiltIn::VertexIndex;
  case Kind::InstanceId: return onlyIf(point == VertexIn, BuiltIn::InstanceIndex);
  case Kind::Position: return point == PixelIn ? BuiltIn::FragCoord : BuiltIn::Position;
  case Kind::RenderTargetArrayIndex: return onlyIf(meetsRasterizer, BuiltIn::Layer);
  case Kind::ViewportArrayIndex: return onlyIf(meetsRasterizer, BuiltIn::ViewportIndex);
  case Kind::ShadingRate:
    return onlyIf(meetsRasterizer, point == PixelIn ? BuiltIn::ShadingRateKHR : BuiltIn::PrimitiveShadingRateKHR);
  case Kind::ClipDistance: return BuiltIn::ClipDistance;
  case Kind::CullDistance: return BuiltIn::CullDistance;
  case Kind::OutputControlPointId:
  case Kind::GsInstanceId: return BuiltIn::InvocationId;
  case Kind::DomainLocation: return BuiltIn::TessCoord;
  case Kind::PrimitiveId: return BuiltIn::PrimitiveId;
  case Kind::SampleIndex: return BuiltIn::SampleId;
  case Kind::IsFrontFace: return onlyIf(point == PixelIn, BuiltIn::FrontFacing);
  case Kind::Coverage: return BuiltIn::SampleMask;
  case Kind::InnerCoverage: return BuiltIn::FullyCoveredEXT;
  case Kind::Depth:
  case Kind::DepthLessEqual:
  case Kind::DepthGreaterEqual: return BuiltIn::FragDepth;
  case Kind::StencilRef: return BuiltIn::FragStencilRefEXT;
  case Kind::DispatchThreadId: return BuiltIn::GlobalInvocationId;
  case Kind::GroupId: return BuiltIn::WorkgroupId;
  case Kind::GroupIndex: return BuiltIn::LocalInvocationIndex;
  case Kind::GroupThreadId: return BuiltIn::LocalInvocationId;
  case Kind::TessFactor: return BuiltIn::TessLevelOuter;
  case Kind::InsideTessFactor: return BuiltIn::TessLevelInner;
  case Kind::ViewId: return BuiltIn::ViewIndex;
  case Kind::Barycentrics:
    return lacksPerspective(varying.interpolation) ? BuiltIn::BaryCoordNoPerspKHR : BuiltIn::BaryCoordKHR;
  case Kind::CullPrimitive: return BuiltIn::CullPrimitiveEXT;
  case Kind::StartVertexLocation: return BuiltIn::BaseVertex;
  case Kind::StartInstanceLocation: return BuiltIn::BaseInstance;
  default: return std::nullopt;
  }
}

const Type* typeOfBuiltin(Context& context, BuiltIn builtin, const Type* written) {
  sema::TypeTable& types = context.types;
  const Scalar integer = sema::isSignedInteger(written->innermost()->scalar) ? Scalar::Int : Scalar::UInt;
  const Type* real = types.scalar(Scalar::Float);
  switch (builtin) {
  case BuiltIn::Position:
  case BuiltIn::FragCoord: return types.vector(Scalar::Float, 4);
  case BuiltIn::TessCoord:
  case BuiltIn::BaryCoordKHR:
  case BuiltIn::BaryCoordNoPerspKHR: return types.vector(Scalar::Float, 3);
  case BuiltIn::PointSize:
  case BuiltIn::FragDepth: return real;
  case BuiltIn::TessLevelOuter: return types.array(real, 4);
  case BuiltIn::TessLevelInner: return types.array(real, 2);
  case BuiltIn::SampleMask: return types.array(types.scalar(Scalar::UInt), 1);
  case BuiltIn::FrontFacing:
  case BuiltIn::FullyCoveredEXT:
  case BuiltIn::HelperInvocation:
  case BuiltIn::CullPrimitiveEXT: return types.scalar(Scalar::Bool);
  case BuiltIn::GlobalInvocationId:
  case BuiltIn::WorkgroupId:
  case BuiltIn::LocalInvocationId: return types.vector(integer, 3);
  default: return types.scalar(integer);
  }
}

} // namespace dxilc::lower::vulkan
