// A material with 20,000 permutations, which shaders.txt lists.

struct Light {
  float3 direction;
  float3 colour;
};

cbuffer Frame {
  Light lights[8];
  float4x4 worldToShadow;
  float3 eye;
  float4 fog;
};

Texture2D layers[6], normalMap, emissiveMap;
Texture2D<float> shadowMap;
SamplerState trilinear;
SamplerComparisonState lessThan;

float shadowAt(float3 world) {
  const float3 place = mul(worldToShadow, float4(world, 1)).xyz;
  float sum = SHADOW_TAPS == 0;
  [unroll] for (int tap = 0; tap < SHADOW_TAPS; ++tap)
    sum += shadowMap.SampleCmpLevelZero(lessThan, place.xy, place.z, int2(tap % 4, tap / 4));
  return sum / max(SHADOW_TAPS, 1);
}

float4 main(float3 world : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD) : SV_Target {
  float4 albedo = 0;
  [unroll] for (int layer = 0; layer < LAYERS; ++layer) {
    const float4 texel = layers[layer].Sample(trilinear, uv);
    albedo = lerp(albedo, texel, texel.a);
  }
#ifdef CUT_OUT
  clip(albedo.a - 0.5);
#endif
#ifdef NORMAL_MAP
  normal += normalMap.Sample(trilinear, uv).xyz * 2 - 1;
#endif
  normal = normalize(normal);

  float3 colour = 0;
  [unroll] for (int i = 0; i < LIGHTS; ++i) {
    colour += albedo.rgb * lights[i].colour * saturate(dot(normal, lights[i].direction));
#ifdef SHINY
    colour += pow(saturate(dot(reflect(lights[i].direction, normal), normalize(world - eye))), 32);
#endif
  }
  colour *= shadowAt(world);
#ifdef EMISSIVE
  colour += emissiveMap.Sample(trilinear, uv).rgb;
#endif
#if FOG
  colour = lerp(fog.rgb, colour, exp(-pow(fog.a * distance(world, eye), FOG)));
#endif
#ifdef TONE_MAP
  colour /= colour + 1;
#endif
  return float4(colour, albedo.a);
}
