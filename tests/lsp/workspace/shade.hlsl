#include "light.hlsli"

static const uint count = MAX_LIGHTS * 2;

cbuffer Scene {
  float exposure;
  Light lights[count];
};
Texture2D albedo;
SamplerState smooth;

float4 Shade(float2 uv : TEXCOORD) : SV_Target {
  /* é𝛑 */ float4 base = albedo.Sample(smooth, uv);
  return base * attenuate(lights[0], uv.x) * exposure;
}
