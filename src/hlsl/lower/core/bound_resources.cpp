#include "hlsl/lower/core/bound_resources.h"

namespace dxilc::lower {

ops::ResourceKind resourceKindOf(const Type* resource) {
  using Kind = ops::ResourceKind;
  using enum sema::ObjectKind;
  // clang-format off
  switch (sema::textureOf(resource->object)) {
  case Buffer: case RWBuffer: case RasterizerOrderedBuffer: return Kind::TypedBuffer;
  case Texture1D: case RWTexture1D: case RasterizerOrderedTexture1D: return Kind::Texture1D;
  case Texture1DArray: case RWTexture1DArray: case RasterizerOrderedTexture1DArray: return Kind::Texture1DArray;
  case Texture2D: case SubpassInput: case RWTexture2D: case RasterizerOrderedTexture2D: return Kind::Texture2D;
  case Texture2DArray: case RWTexture2DArray: case RasterizerOrderedTexture2DArray: return Kind::Texture2DArray;
  case Texture2DMS: case SubpassInputMS: case RWTexture2DMS: return Kind::Texture2DMS;
  case Texture2DMSArray: case RWTexture2DMSArray: return Kind::Texture2DMSArray;
  case Texture3D: case RWTexture3D: case RasterizerOrderedTexture3D: return Kind::Texture3D;
  case TextureCube: return Kind::TextureCube;
  case TextureCubeArray: return Kind::TextureCubeArray;
  case ByteAddressBuffer: case RWByteAddressBuffer: case RasterizerOrderedByteAddressBuffer: return Kind::RawBuffer;
  case StructuredBuffer: case RWStructuredBuffer: case RasterizerOrderedStructuredBuffer:
  case AppendStructuredBuffer: case ConsumeStructuredBuffer: return Kind::StructuredBuffer;
  case ConstantBuffer: return Kind::CBuffer;
  case TextureBuffer: return Kind::TBuffer;
  case RaytracingAccelerationStructure: return Kind::AccelerationStructure;
  case FeedbackTexture2D: return Kind::FeedbackTexture2D;
  case FeedbackTexture2DArray: return Kind::FeedbackTexture2DArray;
  case SamplerState: case SamplerComparisonState: return Kind::Sampler;
  default: return Kind::Invalid;
  }
  // clang-format on
}

} // namespace dxilc::lower
