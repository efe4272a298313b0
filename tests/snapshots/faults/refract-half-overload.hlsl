// RUN: -T ps_6_0
// CHECK: i8 0, i32 10)
// Must return 10, as DXC does: without 16-bit types, refract of half arguments gives float.
int kind(float3 v) { return 10; }
int kind(half3 v) { return 20; }
int main(half3 ray : RAY, half3 normal : NORMAL, half eta : ETA) : SV_Target { return kind(refract(ray, normal, eta)); }
