// RUN: -T ps_6_0
static const float early = undeclared; // error: 'undeclared' is not declared
#include "no-such-header.h" // error: cannot find the header 'no-such-header.h'

BEGIN_CONSTANTS(Frame)
  float exposure;
END_CONSTANTS

Material material;

float4 main(float2 uv : TEXCOORD) : SV_Target {
  float4 color = shade(material, uv) * exposure + AMBIENT;
  color.x = ; // error: expected an expression, but found ';'
  return color * uv.z; // error: 'z' is not a swizzle of 'float2': a component is out of range
}
