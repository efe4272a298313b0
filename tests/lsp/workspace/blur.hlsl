#include "light.hlsli"

RWStructuredBuffer<Light> lights;

[numthreads(MAX_LIGHTS, 1, 1)]
void main(uint id : SV_DispatchThreadID) { lights[id].range = attenuate(lights[id], 1); }
