// RUN: -T hs_6_0
// SHOW: interface
struct Point { float3 position : POSITION; float weight : WEIGHT; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float3 middle : MIDDLE; };

Constants constants(InputPatch<Point, 4> input, OutputPatch<Point, 3> output) {
  Constants result = {input[0].weight, input[1].weight, input[2].weight, input[3].weight, output[0].position};
  return result;
}

[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("constants")] [maxtessfactor(16)]
Point main(InputPatch<Point, 4> input, uint index : SV_OutputControlPointID) { return input[index]; }

//=== -T hs_6_0
// Input signature:
// POSITION                 0   xyz         0     NONE   float   xyz
// WEIGHT                   0      w        0     NONE   float      w
// Output signature:
// POSITION                 0   xyz         0     NONE   float   xyz
// WEIGHT                   0      w        0     NONE   float      w
// Patch Constant signature:
// SV_TessFactor            0      w        0  TRIEDGE   float      w
// MIDDLE                   0   xyz         0     NONE   float   xyz
// SV_TessFactor            1      w        1  TRIEDGE   float      w
// SV_TessFactor            2      w        2  TRIEDGE   float      w
// SV_InsideTessFactor      0   x           3   TRIINT   float   x
// Pipeline Runtime Information:
// Hull Shader
// InputControlPointCount=4
// OutputControlPointCount=3
// Domain=tri
// OutputPrimitive=triangle_cw
// EntryFunctionName: main
// Input signature:
// POSITION                 0                 linear
// WEIGHT                   0                 linear
// Output signature:
// POSITION                 0                 linear
// WEIGHT                   0                 linear
// Patch Constant signature:
// SV_TessFactor            0
// SV_InsideTessFactor      0
// MIDDLE                   0
