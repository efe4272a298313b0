// RUN: -T ps_6_0 -Wuninitialized -Vd
// RUN: -T ps_6_0 -Wuninitialized -Od -Vd
// RUN: -T ps_6_0 -Wuninitialized -spirv
// RUN: -T ps_6_0 -Weverything -Vd
cbuffer Settings { uint mode; uint count; float4 tint; };
struct Light { float3 direction; float range; };

void aim(inout Light light) { light.direction = tint.xyz; }
float reach(Light light) { return light.range * 2; } // warning(1,2,3): this uses a value of 'light' that has not been set

float4 main(float4 at : SV_Position) : SV_Target {
  float sum; // note(1,2,3): 'sum' is declared here, with no value
  for (uint i = 0; i < count; ++i)
    sum += tint[i & 3]; // warning(1,2,3): this uses a value of 'sum' that has not been set

  Light light; // note(1,2,3): 'light' is declared here, with no value
  aim(light);

  float fade; // note(1,2,3): 'fade' is declared here, with no value
  if (mode == 1)
    fade = at.x;
  else if (mode == 2) // note(1,2,3): one way through here leaves it unset
    fade = at.y;

  float table[4]; // note(1,2,3): 'table' is declared here, with no value
  return float4(sum, reach(light) + light.direction.x, fade + 1, table[mode] * at.z); // warning(1,2,3): this uses a value of 'fade' that may not be set // warning(1,2,3): this uses a value of 'table' that has not been set
}
