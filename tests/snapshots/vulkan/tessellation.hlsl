// RUN: -spirv -T hs_6_0 -E hull
// RUN: -spirv -T ds_6_0 -E domain
// RUN: -spirv -T gs_6_0 -E geometry

struct Point { float4 position : SV_Position; float weight : WEIGHT; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float scale : SCALE; };

Factors factors(OutputPatch<Point, 3> points) { return (Factors)points[2].weight; }

// CHECK(1): OpEntryPoint TessellationControl
// CHECK(1): SpacingFractionalOdd
// CHECK(1): %out_var_SCALE Patch
// CHECK(1): OpControlBarrier
[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("factors")]
Point hull(InputPatch<Point, 3> points, uint index : SV_OutputControlPointID) { return points[index]; }

// CHECK(2): OpEntryPoint TessellationEvaluation
// CHECK(2): %in_var_SCALE Patch
// CHECK(2): BuiltIn TessCoord
[domain("tri")] float4 domain(Factors patch, OutputPatch<Point, 3> points, float3 place : SV_DomainLocation) : SV_Position {
  return points[1].position * place.y * patch.scale;
}

// CHECK(3): OutputVertices 2
// CHECK(3): OpEmitVertex
// CHECK(3): OpEndPrimitive
[maxvertexcount(2)] void geometry(line Point ends[2], inout LineStream<Point> lines) {
  lines.Append(ends[1]);
  lines.RestartStrip();
}
