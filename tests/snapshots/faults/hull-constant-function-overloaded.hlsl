// RUN: -T hs_6_0
// CHECK: ?factors@@YA?AUK@@
// Must compile: of several overloads, the one that is a patch constant function is used.
struct P { float3 p : POS; }; struct K { float e[2] : SV_TessFactor; };
K factors(InputPatch<P, 2> v) { K k; k.e[0] = v[0].p.x; k.e[1] = 2; return k; }
float factors(float x) { return x; }
[domain("isoline")][partitioning("integer")][outputtopology("line")][outputcontrolpoints(2)][patchconstantfunc("factors")]
P main(InputPatch<P, 2> v, uint i : SV_OutputControlPointID) { return v[i]; }
