// RUN: -T ps_6_0
// CHECK: float exposure;
// Reflection must name the member exposure, as DXC does, and not scene::exposure.
namespace scene { cbuffer Frame { float exposure; } float get() { return exposure; } }
float main() : SV_Target { return scene::get(); }
