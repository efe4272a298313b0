// RUN: -spirv -T ps_6_6 -D SOME_LOCATIONS
// RUN: -spirv -T ps_6_6 -D SAME_LOCATION
// RUN: -spirv -T ps_6_6 -D INDEX
// RUN: -spirv -T vs_6_6 -D WIDE_BUILTIN
// RUN: -spirv -T vs_6_6 -D CLIP_PLANES
// RUN: -spirv -T hs_6_6 -D POW2
// RUN: -spirv -T gs_6_6 -D PATCH
// RUN: -spirv -T ps_6_6 -D INTERPOLATED
// RUN: -spirv -T ps_6_6 -enable-16bit-types -D HALF
// RUN: -spirv -T cs_6_6 -fspv-target-env=vulkan1.3 -D NOT_AMPLIFYING
// RUN: -spirv -T as_6_6 -fspv-target-env=vulkan1.3 -D TWO_PAYLOADS
// RUN: -spirv -T cs_6_6 -D SUBPASS

#if SOME_LOCATIONS
float4 main([[vk::location(1)]] float4 a : A, float4 b : B) : SV_Target { return a + b; } // error(1): 'B' needs a [[vk::location]], since another input has one
#elif SAME_LOCATION
float4 main([[vk::location(0)]] float2x2 a : A, [[vk::location(1)]] float b : B) : SV_Target { return a[0][0] + b; } // error(2): 'B' needs location 1, which is taken
#elif INDEX
[[vk::location(1), vk::index(1)]] float4 main() : SV_Target { return 0; } // error(3): 'vk::index' must be 0 or 1, on an output of a pixel shader at location 0
#elif WIDE_BUILTIN
void main([[vk::builtin("PointSize")]] out float2 size : PSIZE) { size = 1; } // error(4): 'PSIZE' has more components than Vulkan's 'float'
#elif CLIP_PLANES
float4 plane;
[clipplanes(plane)] float4 main() : SV_Position { return 0; } // error(5): [clipplanes] is not supported in SPIR-V; write to SV_ClipDistance
#elif POW2
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Factors factors() { return (Factors)1; }
[domain("tri")] [partitioning("pow2")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("factors")] void main() {} // error(6): Vulkan has no partitioning like 'pow2'
#elif PATCH
struct Vertex { float4 position : SV_Position; };
[maxvertexcount(1)] void main(InputPatch<Vertex, 4> patch, inout PointStream<Vertex> points) { points.Append(patch[0]); } // error(7): in Vulkan, a geometry shader cannot take a patch
#elif INTERPOLATED
float4 main(float4 a : A) : SV_Target { return GetAttributeAtVertex(a, 1); } // error(8): 'GetAttributeAtVertex' needs an input that is 'nointerpolation', and no system value
#elif HALF
float4 main(half4 a : A) : SV_Target { return EvaluateAttributeCentroid(a); } // error(9): for Vulkan, 'EvaluateAttributeCentroid' needs an input of 32-bit floats
#elif NOT_AMPLIFYING
struct Payload { uint a; };
groupshared Payload payload;
[numthreads(1, 1, 1)] void main() { DispatchMesh(1, 1, 1, payload); } // error(10): only an amplification shader can call 'DispatchMesh'
#elif TWO_PAYLOADS
struct First { uint a; };
struct Second { float b; };
[numthreads(1, 1, 1)] void main(uint group : SV_GroupID) {
  if (group) DispatchMesh(1, 1, 1, (First)0);
  else DispatchMesh(1, 1, 1, (Second)0); // error(11): each call of 'DispatchMesh' must pass a payload of the same type
}
#elif SUBPASS
[[vk::input_attachment_index(0)]] SubpassInput color; // error(12): only a pixel shader can read a subpass input
RWBuffer<float4> output;
[numthreads(1, 1, 1)] void main() { output[0] = color.SubpassLoad(); }
#endif
