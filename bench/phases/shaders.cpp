#include "shaders.h"

namespace dxilc::bench {
namespace {

constexpr std::string_view smallShader = R"(StructuredBuffer<float> input;
RWStructuredBuffer<float> output;
groupshared float partial[64];

[numthreads(64, 1, 1)]
void main(uint thread : SV_GroupIndex, uint3 group : SV_GroupID) {
  float value = input[group.x * 64 + thread];
  partial[thread] = value * value;
  for (uint stride = 32; stride > 0; stride >>= 1) {
    GroupMemoryBarrierWithGroupSync();
    if (thread < stride)
      partial[thread] += partial[thread + stride];
  }
  if (thread == 0)
    output[group.x] = sqrt(partial[0]);
}
)";

constexpr std::string_view commonHeader = R"(#pragma once
#define PI 3.14159265
#define SQUARE(x) ((x) * (x))
#define QUALITY 2

cbuffer Frame : register(b0) {
  float4x4 inverseViewProjection;
  float3 eye;
  uint flags;
};
Texture2D<float4> normals : register(t0);
SamplerState linearClamp : register(s0);
RWTexture2D<float4> output : register(u0);
)";

/// Each @ becomes the header's number.
constexpr std::string_view lightHeader = R"(#ifndef LIGHT_@_H
#define LIGHT_@_H
#include "common.h"

#define LIGHT_@_CASTS_SHADOWS (1u << (@ % 32))
#define LIGHT_@_FALLOFF(distance, range) saturate(1.0 - SQUARE((distance) / (range)))

/* A light with a position and a range.
 * Its colour is in linear space, and already multiplied by its intensity. */
struct Light@ {
  float3 position;
  float range;
  float3 color;
  float roughness;

  float attenuation(float3 surface) { return LIGHT_@_FALLOFF(length(position - surface), range); }
};
StructuredBuffer<Light@> lights@;

// The GGX distribution of normals.
float distribution@(float normalDotHalf, float roughness) {
  const float alpha = SQUARE(roughness);
  const float denominator = SQUARE(normalDotHalf) * (alpha - 1.0) + 1.0;
  return alpha / max(PI * SQUARE(denominator), 1e-5);
}

#if QUALITY > 2
float shadow@(float3 surface, float3 toLight) {
  float visibility = 1;
  for (int i = 0; i < 16; ++i)
    visibility *= normals.SampleLevel(linearClamp, (surface + toLight * i).xy, 0).w;
  return visibility;
}
#else
float shadow@(float3 surface, float3 toLight) {
  return normals.SampleLevel(linearClamp, surface.xy + toLight.xy * 0.01, 0).w;
}
#endif

void shade@(uint index, float3 surface, float3 normal, inout float3 total) {
  Light@ light = lights@[index];
  float3 toLight = normalize(light.position - surface);
  float3 halfway = normalize(toLight + normalize(eye - surface));
  float strength = saturate(dot(normal, toLight)) * light.attenuation(surface);
  if (flags & LIGHT_@_CASTS_SHADOWS)
    strength *= shadow@(surface, toLight);
  total += light.color * strength * (1 / PI + distribution@(saturate(dot(normal, halfway)), light.roughness));
}
#endif
)";

constexpr std::string_view largeMain = R"(
[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID) {
  float4 texel = normals[pixel];
  float4 surface = mul(inverseViewProjection, float4(pixel, texel.w, 1));
  float3 total = 0;
  [unroll] for (uint i = 0; i < 4; ++i) {
    SHADE_ALL(i, surface.xyz / surface.w, texel.xyz, total)
  }
  output[pixel] = float4(total, 1);
}
)";

std::string numbered(std::string_view text, int number) {
  std::string result;
  for (const char c : text)
    result += c == '@' ? std::to_string(number) : std::string(1, c);
  return result;
}

} // namespace

preprocess::MemoryFileSystem makeShaders() {
  constexpr int headerCount = 120;
  constexpr int usedHeaderCount = 12;
  preprocess::MemoryFileSystem files;
  files.add("small.hlsl", std::string(smallShader));
  files.add("common.h", std::string(commonHeader));
  std::string large;
  for (int number = 0; number < headerCount; ++number) {
    files.add(numbered("light@.h", number), numbered(lightHeader, number));
    large += numbered("#include \"light@.h\"\n", number);
  }
  large += "#define SHADE_ALL(...)";
  for (int number = 0; number < usedHeaderCount; ++number)
    large += numbered(" shade@(__VA_ARGS__);", number);
  files.add("large.hlsl", large.append(largeMain));
  return files;
}

} // namespace dxilc::bench
