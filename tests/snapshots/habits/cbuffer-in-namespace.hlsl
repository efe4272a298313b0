// RUN: -T ps_6_0
// CHECK: float plain;
// CHECK: float inner::nested;
namespace outer { cbuffer C { float plain; namespace inner { float nested; } } float get() { return inner::nested; } }
float main() : SV_Target { return plain + outer::get(); }
