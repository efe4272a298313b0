#include "hlsl/lower/vulkan/images.h"

#include "base/text.h"
#include "hlsl/lower/core/bound_resources.h"

namespace dxilc::lower::vulkan {

namespace {

using Format = spv::ImageFormat;

/// In the order of SPIR-V's numbers.
constexpr std::string_view formatNames[] = {
    "unknown",  "rgba32f",  "rgba16f", "r32f",     "rgba8",    "rgba8snorm", "rg32f", "rg16f",       "r11g11b10f",
    "r16f",     "rgba16",   "rgb10a2", "rg16",     "rg8",      "r16",        "r8",    "rgba16snorm", "rg16snorm",
    "rg8snorm", "r16snorm", "r8snorm", "rgba32i",  "rgba16i",  "rgba8i",     "r32i",  "rg32i",       "rg16i",
    "rg8i",     "r16i",     "r8i",     "rgba32ui", "rgba16ui", "rgba8ui",    "r32ui", "rgb10a2ui",   "rg32ui",
    "rg16ui",   "rg8ui",    "r16ui",   "r8ui",     "r64ui",    "r64i"};

Format formatSuggestedBy(const Type* texel) {
  const auto byChannels = [&](Format one, Format two = Format::Unknown, Format four = Format::Unknown) {
    return std::array{one, two, Format::Unknown, four}[texel->columns - 1];
  };
  switch (texel->scalar) {
  case Scalar::Float: return byChannels(Format::R32f, Format::Rg32f, Format::Rgba32f);
  case Scalar::Int: return byChannels(Format::R32i, Format::Rg32i, Format::Rgba32i);
  case Scalar::UInt: return byChannels(Format::R32ui, Format::Rg32ui, Format::Rgba32ui);
  case Scalar::Half32:
  case Scalar::Min16Float: return byChannels(Format::R16f, Format::Rg16f, Format::Rgba16f);
  case Scalar::Min16Int: return byChannels(Format::R16i, Format::Rg16i, Format::Rgba16i);
  case Scalar::Min16UInt: return byChannels(Format::R16ui, Format::Rg16ui, Format::Rgba16ui);
  case Scalar::Int64: return byChannels(Format::R64i);
  case Scalar::UInt64: return byChannels(Format::R64ui);
  default: return Format::Unknown;
  }
}

spv::Dim dimOf(ops::ResourceKind kind) {
  using enum spv::Dim;
  return ops::isCube(kind) ? Cube : std::array{Buffer, Dim1D, Dim2D, Dim3D}[ops::axisCount(kind)];
}

} // namespace

ir::Declared imageTypeOf(ir::Declarations& declarations, const Type* resource, std::optional<Format> format) {
  enum : u32 { NoDepth = 0, MaybeDepth = 2, Sampled = 1, Storage = 2 };
  const ops::ResourceKind kind = resourceKindOf(resource);
  const Scalar texel = resource->element->scalar;
  const bool isSubpass = sema::isSubpassInput(resource);
  const bool isWritable = resource->is(sema::ObjectClass::Uav), isCombined = sema::isCombinedTexture(resource->object);
  const ir::Scalar channel =
      sema::isFloat(texel) ? ir::Scalar::F32 : ir::integerOfWidth(std::max(sema::bitWidth(texel), 32U));
  if (!format)
    format =
        isWritable || kind == ops::ResourceKind::TypedBuffer ? formatSuggestedBy(resource->element) : Format::Unknown;
  const ir::Declared image = declarations.intern(
      {spv::Op::OpTypeImage,
       {},
       {declarations.typeOf(channel, 1, sema::isSignedInteger(texel)), isSubpass ? spv::Dim::SubpassData : dimOf(kind),
        isCombined ? NoDepth : MaybeDepth, ops::isArrayed(kind), ops::isMultisampled(kind),
        isWritable || isSubpass ? Storage : Sampled, *format}});
  return isCombined ? declarations.intern({spv::Op::OpTypeSampledImage, {}, {image}}) : image;
}

std::optional<Format> imageFormatNamed(std::string_view name, Scalar texel) {
  const auto* found =
      std::ranges::find_if(formatNames, [&](std::string_view known) { return equalsIgnoringCase(known, name); });
  if (found == std::end(formatNames))
    return std::nullopt;
  const auto format = static_cast<Format>(found - formatNames);
  const bool fits = sema::isFloat(texel) == !found->ends_with('i') &&
                    sema::isUnsignedInteger(texel) == found->ends_with("ui") &&
                    (sema::bitWidth(texel) == 64) == (format >= Format::R64ui);
  return fits || format == Format::Unknown ? std::optional(format) : std::nullopt;
}

} // namespace dxilc::lower::vulkan
