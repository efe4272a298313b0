// RUN: -T vs_6_0
struct Vertex {
  float3 position : POSITION;
  float2 uv; // note: it is declared here
  float3 normals[2]; // note: it is declared here
};
float4 main(Vertex vertex, uint index) { return 0; } // error: the result of 'main' has no semantic // error: 'uv', an input of type 'float2', has no semantic // error: 'normals', an input of type 'float3[2]', has no semantic // error: 'index', an input of type 'uint', has no semantic // note: it is declared here
