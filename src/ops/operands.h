#pragma once

#include "base/integers.h"

#include <array>

// What the constant operands of DXIL operations mean. Every value here is fixed by DXIL.

namespace dxilc::ops {

enum class AtomicOp : u8 { Add, And, Or, Xor, IMin, IMax, UMin, UMax, Exchange };

/// Bits of Barrier's operand.
struct BarrierMode {
  static constexpr u32 SyncThreadGroup = 1, UavFenceGlobal = 2, UavFenceThreadGroup = 4, GroupSharedFence = 8;
};

/// Bits of BarrierByMemoryType's first operand.
struct MemoryType {
  static constexpr u32 Uav = 1, GroupShared = 2, NodeInput = 4, NodeOutput = 8, All = 15;
};

/// Bits of the last operand of the BarrierBy operations.
struct BarrierSemantic {
  static constexpr u32 GroupSync = 1, GroupScope = 2, DeviceScope = 4, ReorderScope = 8, All = 15;
};

enum class WaveOp : u8 { Sum, Product, Min, Max };
enum class WaveBitOp : u8 { And, Or, Xor };
enum class WaveMultiPrefixOp : u8 { Sum, And, Or, Xor, Product };
enum class Signedness : u8 { Signed, Unsigned };
enum class QuadOp : u8 { ReadAcrossX, ReadAcrossY, ReadAcrossDiagonal };
enum class QuadVoteOp : u8 { Any, All };
enum class PackMode : u8 { Truncate, ClampUnsigned, ClampSigned };
enum class UnpackMode : u8 { Unsigned, Signed };

struct RayFlag {
  static constexpr u32 ForceOmm2State = 0x400;
};

struct RayQueryFlag {
  static constexpr u32 AllowOpacityMicromaps = 1;
};

enum class ResourceClass : u8 { Srv, Uav, CBuffer, Sampler };

enum class ResourceKind : u8 {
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
  AccelerationStructure,
  FeedbackTexture2D,
  FeedbackTexture2DArray,
};

enum class SamplerKind : u8 { Default, Comparison, Mono };
enum class SamplerFeedback : u8 { MinMip, MipRegionUsed };

enum class ComponentType : u8 {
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
  PackedU8x32,
  // Only linear algebra has the rest.
  I8,
  U8,
  F8E4M3,
  F8E5M2,
  BFloat16,
};

/// Feedback textures do not count.
constexpr bool isTexture(ResourceKind kind) {
  return kind >= ResourceKind::Texture1D && kind <= ResourceKind::TextureCubeArray;
}
constexpr bool isTyped(ResourceKind kind) { return isTexture(kind) || kind == ResourceKind::TypedBuffer; }
constexpr bool isMultisampled(ResourceKind kind) {
  return kind == ResourceKind::Texture2DMS || kind == ResourceKind::Texture2DMSArray;
}
constexpr bool isCube(ResourceKind kind) {
  return kind == ResourceKind::TextureCube || kind == ResourceKind::TextureCubeArray;
}
constexpr bool isFeedbackTexture(ResourceKind kind) {
  return kind == ResourceKind::FeedbackTexture2D || kind == ResourceKind::FeedbackTexture2DArray;
}
constexpr bool isArrayed(ResourceKind kind) {
  return (kind >= ResourceKind::Texture1DArray && kind <= ResourceKind::TextureCubeArray) ||
         kind == ResourceKind::FeedbackTexture2DArray;
}

/// How many coordinates address one layer of a texture, and so how many gradients it takes. It is 0 for other kinds.
constexpr u32 axisCount(ResourceKind kind) {
  if (kind == ResourceKind::Texture1D || kind == ResourceKind::Texture1DArray)
    return 1;
  if (kind == ResourceKind::Texture3D || isCube(kind))
    return 3;
  return isTexture(kind) || isFeedbackTexture(kind) ? 2 : 0;
}
/// The axes of a texture and its layer.
constexpr u32 coordinateCount(ResourceKind kind) { return axisCount(kind) + isArrayed(kind); }
/// How many texel offsets an access to a texture takes.
constexpr u32 offsetCount(ResourceKind kind) { return isCube(kind) ? 0 : axisCount(kind); }

/// The second operand of AnnotateHandle.
struct ResourceProperties {
  ResourceKind kind = ResourceKind::Invalid;
  /// The base address is aligned to two to this power. Zero also means unknown.
  u8 alignmentLog2 = 0;
  bool isUav = false;
  bool rasterizerOrdered = false;
  bool globallyCoherent = false;
  /// A comparison sampler, or a structured buffer with a counter.
  bool comparisonOrCounter = false;
  bool reorderCoherent = false;
  /// By kind: `typedDetail`, a structured buffer's stride, a constant buffer's size or a SamplerFeedback.
  u32 detail = 0;

  static constexpr u32 typedDetail(ComponentType type, u32 componentCount, u32 sampleCount = 0) {
    return static_cast<u32>(type) | componentCount << 8 | sampleCount << 16;
  }
  constexpr ComponentType componentType() const { return static_cast<ComponentType>(detail & 0xff); }
  constexpr u32 componentCount() const { return detail >> 8 & 0xff; }
  constexpr u32 sampleCount() const { return detail >> 16 & 0xff; }

  constexpr ResourceClass resourceClass() const {
    if (kind == ResourceKind::CBuffer)
      return ResourceClass::CBuffer;
    if (kind == ResourceKind::Sampler)
      return ResourceClass::Sampler;
    return isUav ? ResourceClass::Uav : ResourceClass::Srv;
  }

  constexpr std::array<u32, 2> encode() const {
    return {static_cast<u32>(kind) | u32{alignmentLog2} << 8 | u32{isUav} << 12 | u32{rasterizerOrdered} << 13 |
                u32{globallyCoherent} << 14 | u32{comparisonOrCounter} << 15 | u32{reorderCoherent} << 16,
            detail};
  }

  static constexpr ResourceProperties decode(u32 first, u32 second) {
    auto bit = [first](u32 index) { return (first >> index & 1) != 0; };
    return {static_cast<ResourceKind>(first & 0xff),
            static_cast<u8>(first >> 8 & 15),
            bit(12),
            bit(13),
            bit(14),
            bit(15),
            bit(16),
            second};
  }

  friend constexpr bool operator==(const ResourceProperties&, const ResourceProperties&) = default;
};

} // namespace dxilc::ops
