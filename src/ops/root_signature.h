#pragma once

#include "base/integers.h"

#include <vector>

// The enumerations and flags have Direct3D 12's values. One that was read from a file may have no name here.

namespace dxilc::ops {

enum class RootSignatureVersion : u32 { V1_0 = 1, V1_1 };
enum class ShaderVisibility : u32 { All, Vertex, Hull, Domain, Geometry, Pixel, Amplification, Mesh };
enum class RootParameterKind : u32 { DescriptorTable, Constants, Cbv, Srv, Uav };
enum class RangeKind : u32 { Srv, Uav, Cbv, Sampler };

/// Bits of RootSignature::flags.
struct RootFlag {
  static constexpr u32 AllowInputLayout = 0x1, DenyVertex = 0x2, DenyHull = 0x4, DenyDomain = 0x8, DenyGeometry = 0x10,
                       DenyPixel = 0x20, AllowStreamOutput = 0x40, Local = 0x80, DenyAmplification = 0x100,
                       DenyMesh = 0x200, ResourceHeapIndexed = 0x400, SamplerHeapIndexed = 0x800, All = 0x80000fff;
};

/// Bits of the flags of a range. A root descriptor may have only the three in `Data`.
struct DescriptorFlag {
  static constexpr u32 DescriptorsVolatile = 0x1, DataVolatile = 0x2, DataStaticWhileSet = 0x4, DataStatic = 0x8,
                       KeepBoundsChecks = 0x10000, Data = 0xe, All = 0x1000f;
};

/// The letter of each RangeKind's registers.
constexpr char registerLetterOf(RangeKind kind) { return "tubs"[static_cast<u32>(kind)]; }

constexpr u32 unboundedDescriptors = ~0U;
constexpr u32 appendedOffset = ~0U;

/// Laid out as in version 1.1 of the file.
struct DescriptorRange {
  RangeKind kind = RangeKind::Srv;
  u32 count = 1;
  u32 baseRegister = 0;
  u32 space = 0;
  u32 flags = 0;
  u32 offset = appendedOffset;

  bool operator==(const DescriptorRange&) const = default;
};

struct RootParameter {
  RootParameterKind kind = RootParameterKind::DescriptorTable;
  ShaderVisibility visibility = ShaderVisibility::All;
  /// Of constants and root descriptors.
  u32 shaderRegister = 0;
  u32 space = 0;
  /// Of a root descriptor.
  u32 flags = 0;
  u32 constantCount = 0;
  std::vector<DescriptorRange> ranges;

  bool operator==(const RootParameter&) const = default;
};

/// Laid out as in the file, with the defaults of HLSL's StaticSampler.
struct StaticSampler {
  u32 filter = 0x55;
  u32 addressU = 1;
  u32 addressV = 1;
  u32 addressW = 1;
  float mipLodBias = 0;
  u32 maxAnisotropy = 16;
  u32 comparison = 4;
  u32 borderColor = 2;
  float minLod = 0;
  float maxLod = 3.402823466e+38F;
  u32 shaderRegister = 0;
  u32 space = 0;
  ShaderVisibility visibility = ShaderVisibility::All;

  bool operator==(const StaticSampler&) const = default;
};

struct RootSignature {
  RootSignatureVersion version = RootSignatureVersion::V1_1;
  u32 flags = 0;
  std::vector<RootParameter> parameters;
  std::vector<StaticSampler> staticSamplers;

  bool operator==(const RootSignature&) const = default;
};

} // namespace dxilc::ops
