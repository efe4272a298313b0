// RUN: -T ps_6_0
// CHECK: float exposure;
// Must compile: DXC puts the members of a cbuffer in a namespace into the global scope.
namespace scene { cbuffer Frame { float exposure; } }
float main() : SV_Target { return exposure; }
