// Move the cursor to a line to see its instructions.

struct Light {
  float3 position;
  float range;
  float3 colour;
};

cbuffer Frame : register(b0) {
  float3 eye;
  uint lightCount;
  Light lights[8];
  float exposure;
};

Texture2D albedoMap;
Texture2D<float2> surfaceMap;
SamplerState trilinear;

static const float pi = 3.14159265;

float3 fresnel(float3 f0, float cosine) {
  return f0 + (1 - f0) * pow(1 - cosine, 5);
}

float distribution(float roughness, float cosine) {
  float a2 = pow(roughness, 4);
  float d = cosine * cosine * (a2 - 1) + 1;
  return a2 / (pi * d * d);
}

float visibility(float roughness, float nl, float nv) {
  float a = roughness * roughness;
  return 0.5 / lerp(2 * nl * nv, nl + nv, a);
}

float4 main(float3 world : POSITION, float3 normal : NORMAL,
            float2 uv : TEXCOORD) : SV_Target {
  float3 albedo = albedoMap.Sample(trilinear, uv).rgb;
  float2 surface = surfaceMap.Sample(trilinear, uv);
  float roughness = surface.x, metal = surface.y;
  float3 n = normalize(normal), v = normalize(eye - world);
  float3 f0 = lerp(0.04, albedo, metal);

  float3 sum = 0.03 * albedo;
  for (uint i = 0; i < lightCount; ++i) {
    float3 toLight = lights[i].position - world;
    float fade = saturate(1 - length(toLight) / lights[i].range);
    float3 l = normalize(toLight), h = normalize(l + v);
    float nl = saturate(dot(n, l)), nv = abs(dot(n, v)) + 1e-5;

    float3 specular = fresnel(f0, saturate(dot(v, h))) *
                      distribution(roughness, saturate(dot(n, h))) *
                      visibility(roughness, nl, nv);
    float3 diffuse = albedo * (1 - metal) / pi;
    sum += (diffuse + specular) * lights[i].colour * nl * fade * fade;
  }
  return float4(1 - exp(-sum * exposure), 1);
}
