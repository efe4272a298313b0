// RUN: -T hs_6_0
// CHECK: ?factors@@YAXIY01
struct P { float3 p : POS; };
struct K { float e[2] : SV_TessFactor; };
K factors() { return (K)1; }
void factors(uint id : SV_PrimitiveID, out float e[2] : SV_TessFactor) { e[0] = e[1] = id; } // note: the last is used
[domain("isoline")][partitioning("integer")][outputtopology("line")][outputcontrolpoints(2)][patchconstantfunc("factors")] // warning: several overloads of 'factors' give tessellation factors
P main(InputPatch<P, 2> v, uint i : SV_OutputControlPointID) { return v[i]; }
