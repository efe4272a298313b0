#ifndef FRAME_HLSLI
#define FRAME_HLSLI

// What every pass of an imaginary renderer shares. The build trains its optimiser on these files, so they are shaped as
// engines' shaders are: large headers, of which an entry point uses a little.

#define PI 3.14159265358979f
#define CASCADE_COUNT 4
#define SQUARE(x) ((x) * (x))
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define CONSTANTS(type, name, slot) ConstantBuffer<type> name : register(JOIN(b, slot))
#define HAS(flags, bit) (((flags) & (bit)) != 0)

#ifdef __cplusplus
#include <cstdint>
using uint = std::uint32_t;
struct alignas(16) float4 {
  float x, y, z, w;
};
#endif

enum MaterialFlags { MATERIAL_UNLIT = 1 << 0, MATERIAL_CUTOUT = 1 << 1, MATERIAL_TWO_SIDED = 1 << 2 };
static const uint LIGHT_SUN = 0;
static const uint LIGHT_POINT = 1;
static const uint LIGHT_SPOT = 2;
static const float2 DISC[4] = {float2(-0.94, -0.39), float2(0.94, -0.76), float2(-0.09, 0.92), float2(0.34, 0.29)};

struct Camera {
  float4x4 viewProjection;
  float4x4 inverseViewProjection;
  float3 position;
  float nearPlane;
  float2 resolution;
  float2 texelSize;
};

struct Light {
  float3 position;
  uint typeAndFlags;
  float3 direction;
  float range;
  uint2 color; // Four halves.
  int shadowMap;
  float coneCosine;

  inline uint GetType() { return typeAndFlags & 0xFF; }
  inline bool CastsShadows() { return shadowMap >= 0 && HAS(typeAndFlags >> 8u, 1u); }
  inline half3 GetColor() { return half3(f16tof32(color.x), f16tof32(color.x >> 16u), f16tof32(color.y)); }
};

struct Material {
  float4 baseColor;
  float3 emissive;
  float roughness;
  float metalness;
  uint flags;
  int colorMap;
  int normalMap;
};

struct Frame {
  Camera camera;
  float4x4 cascades[CASCADE_COUNT];
  float3 ambient;
  uint lightCount;
  float exposure;
  float time;
  uint frameNumber;
  int depthMap;
};

CONSTANTS(Frame, g_frame, 0);
StructuredBuffer<Light> g_lights : register(t0);
StructuredBuffer<Material> g_materials : register(t1);
ByteAddressBuffer g_vertices : register(t2);
Texture2D<float4> g_textures[] : register(t0, space1);
SamplerState g_linearWrap : register(s0);
SamplerComparisonState g_shadowSampler : register(s1);

inline Camera GetCamera() { return g_frame.camera; }

// Sixteen copies that nothing calls stand for the rest of an engine's headers.
#define LIBRARY JOIN(Unused, __COUNTER__)
#include "four_libraries.hlsli"
#include "four_libraries.hlsli"
#include "four_libraries.hlsli"
#include "four_libraries.hlsli"
#undef LIBRARY
#define LIBRARY Shading
#include "library.hlsli"
using namespace Shading;

#endif // FRAME_HLSLI
