// A library with two ray-tracing shaders, for the sun's shadows.

struct Shadow {
  float light;
};

cbuffer Frame {
  float4x4 clipToWorld;
  float3 toSun;
};

RaytracingAccelerationStructure scene : register(t0);
Texture2D<float> depth : register(t1);
RWTexture2D<float> shadows : register(u0);

[shader("raygeneration")]
void castShadows() {
  uint2 pixel = DispatchRaysIndex().xy;
  float2 clip = (pixel + 0.5) / DispatchRaysDimensions().xy * 2 - 1;
  float4 world = mul(clipToWorld, float4(clip, depth[pixel], 1));

  RayDesc ray = {world.xyz / world.w, 0.01, toSun, 1000};
  uint flags = RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH |
               RAY_FLAG_SKIP_CLOSEST_HIT_SHADER;
  Shadow shadow = {0};
  TraceRay(scene, flags, 0xFF, 0, 0, 0, ray, shadow);
  shadows[pixel] = shadow.light;
}

[shader("miss")]
void reachSun(inout Shadow shadow) {
  shadow.light = 1;
}
