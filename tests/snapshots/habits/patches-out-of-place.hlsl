// RUN: -T ps_6_0 -E pixel
// RUN: -T ds_6_0 -E domain
// CHECK(1): float constants[2];
// CHECK(2): InputControlPointCount=3
InputPatch<float, 2> constants;
float pixel() : SV_Target { return constants[0]; }
struct Point { float4 position : POSITION; };
[domain("isoline")] float4 domain(float factors[2] : SV_TessFactor, InputPatch<Point, 3> points) : SV_Position { return points[2].position; }
