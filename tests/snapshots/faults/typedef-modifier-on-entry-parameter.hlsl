// RUN: -T ps_6_0
// CHECK: M                        1   xyz 
// CHECK: COLOR                    0   xyzw        2     NONE   float
// The input signature must equal DXC's. M: 2 rows of xyz. COLOR: float.
typedef row_major float3x2 Matrix;
typedef unorm float4 Colour;
float2 main(Matrix m : M, Colour c : COLOR) : SV_Target { return m[2] + c.xy; }
