// RUN: -T vs_6_0 -E noPosition
// RUN: -T vs_6_0 -E narrowPlane
float4 plane;
float2 narrow;
[clipplanes(plane)] void noPosition() {} // error(1): [clipplanes] needs a 'float4' output with the semantic 'SV_Position'
[clipplanes(narrow)] float4 narrowPlane() : SV_Position { return 0; } // error(2): a clip plane must be a 'float4'
