#pragma once

#define MAX_LIGHTS 4

struct Light {
  float3 direction;
  float range;
  float3 colour;
};

// How much of a light is left at a distance.
float attenuate(Light light, float distance) {
#if SOFT
  return smoothstep(light.range, 0, distance);
#else
  return distance < light.range;
#endif
}
