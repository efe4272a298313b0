#include "frame.hlsli"

namespace LIBRARY {

/* All that shading needs to know of one point.
 * Directions are of unit length, and colours are linear. */
struct Surface {
  float3 position;
  float3 normal;
  float3 toEye;
  half3 albedo;
  half3 reflectance;
  half roughness;

  inline void Init(in float3 at, in float3 direction, in Material material, in half4 color) {
    position = at;
    normal = normalize(direction);
    toEye = normalize(GetCamera().position - at);
    albedo = color.rgb * half(1 - material.metalness);
    reflectance = lerp(half(0.04).xxx, color.rgb, half(material.metalness));
    roughness = half(clamp(material.roughness, 0.045f, 1.0f));
  }
};

struct Lighting {
  half3 diffuse;
  half3 specular;
};

template <typename T> T Remap(T value, T from, T to) { return saturate((value - from) / (to - from)); }
inline float Luminance(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }
inline float Largest(float2 v) { return max(v.x, v.y); }
inline float Largest(float3 v) { return max(max(v.x, v.y), v.z); }
inline bool IsInside(float3 uvw) { return all(uvw >= 0) && all(uvw <= 1); }
inline float2 ClipToTexture(in float2 clip) { return clip * float2(0.5, -0.5) + 0.5; }

// Scrambles the bits of a seed.
uint Hash(uint seed) {
  seed = (seed ^ (seed >> 15u)) * 0x2C1B3C6Du;
  seed = (seed ^ (seed >> 12u)) * 0x297A2D39u;
  return seed ^ (seed >> 15u);
}

float4 UnpackColor(uint bits) {
  float4 color;
  color.r = (float)((bits >> 0u) & 0xFF) / 255.0f;
  color.g = (float)((bits >> 8u) & 0xFF) / 255.0f;
  color.b = (float)((bits >> 16u) & 0xFF) / 255.0f;
  color.a = (float)((bits >> 24u) & 0xFF) / 255.0f;
  return color;
}

// From a square that is folded round an octahedron.
float3 DecodeNormal(float2 square) {
  float3 normal = float3(square.xy, 1.0 - abs(square.x) - abs(square.y));
  const float fold = saturate(-normal.z);
  normal.xy += select(normal.xy >= 0.0, -fold, fold);
  return normalize(normal);
}

float3 PositionAt(in float2 uv, in float depth) {
  const float4 position = mul(GetCamera().inverseViewProjection, float4(uv.x * 2 - 1, 1 - uv.y * 2, depth, 1));
  return position.xyz / position.w;
}

float3x3 TangentFrame(float3 normal) {
  const float3 helper = abs(normal.x) > 0.99 ? float3(0, 0, 1) : float3(1, 0, 0);
  const float3 tangent = normalize(cross(normal, helper));
  return float3x3(tangent, cross(normal, tangent), normal);
}

#if defined(EXPENSIVE_SHADOWS) && EXPENSIVE_SHADOWS > 1
float Shadow(Light light, float3 position) {
  float visibility = 0;
  for (int step = 1; step <= 64; ++step)
    visibility += g_textures[light.shadowMap].SampleLevel(g_linearWrap, position.xy + light.direction.xy * step, 0).r;
  return visibility / 64;
}
#else
float Shadow(Light light, float3 position) {
  [loop]
  for (uint cascade = 0; cascade < CASCADE_COUNT; ++cascade) {
    float3 projected = mul(g_frame.cascades[cascade], float4(position, 1)).xyz;
    projected.xy = ClipToTexture(projected.xy);
    if (!IsInside(projected))
      continue;
    Texture2D<float4> map = g_textures[NonUniformResourceIndex(light.shadowMap + cascade)];
    float visibility = 0;
    [unroll]
    for (int tap = 0; tap < 4; tap++)
      visibility += map.SampleCmpLevelZero(g_shadowSampler, projected.xy + DISC[tap] / 1024, projected.z);
    return visibility * 0.25f;
  }
  return 1;
}
#endif // EXPENSIVE_SHADOWS

// A microfacet model: distribution, visibility and Fresnel's term.
half3 Specular(in Surface surface, in float3 toLight) {
  const float3 halfway = normalize(toLight + surface.toEye);
  const float alpha = SQUARE(surface.roughness);
  const float alongHalf = saturate(dot(surface.normal, halfway));
  const float distribution = SQUARE(alpha) / (PI * SQUARE(SQUARE(alongHalf) * (SQUARE(alpha) - 1.0) + 1.0));
  const float visibility = 0.5 * rcp(max(lerp(2 * abs(dot(surface.normal, surface.toEye)), 2, alpha), 1e-5));
  const float3 fresnel = surface.reflectance + (1 - surface.reflectance) * pow(1 - saturate(dot(toLight, halfway)), 5);
  return half3(distribution * visibility * fresnel);
}

void AddLight(in Light light, in Surface surface, inout Lighting lighting) {
  float3 toLight = light.position - surface.position;
  float strength = 1;
  switch (light.GetType()) {
  case LIGHT_SUN: toLight = -light.direction; break;
  case LIGHT_SPOT: strength = Remap(dot(normalize(-toLight), light.direction), light.coneCosine, 1.0f);
  default: strength *= SQUARE(saturate(1 - dot(toLight, toLight) / SQUARE(light.range))); break;
  }
  toLight = normalize(toLight);
  strength *= saturate(dot(surface.normal, toLight));
  [branch]
  if (strength <= 0)
    return;
  if (light.CastsShadows())
    strength *= Shadow(light, surface.position);
  lighting.diffuse += light.GetColor() * half(strength / PI);
  lighting.specular += light.GetColor() * half(strength) * Specular(surface, toLight);
}

half3 Shade(in Surface surface) {
  Lighting lighting = (Lighting)0;
  AddLight(g_lights[0], surface, lighting);
  for (uint index = 1; index < g_frame.lightCount; ++index)
    AddLight(g_lights[index], surface, lighting);
  return surface.albedo * (lighting.diffuse + half3(g_frame.ambient)) + lighting.specular;
}

} // namespace LIBRARY
