// RUN: -T ms_6_5
// SHOW: interface
struct Payload { uint meshlets[32]; };
struct Vertex { float4 position : SV_Position; float2 uv : TEXCOORD; };
struct Primitive { uint id : SV_PrimitiveID; bool isCulled : SV_CullPrimitive; float3 normal : NORMAL; };

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint index : SV_GroupIndex, in payload Payload visible, out vertices Vertex corners[3],
          out primitives Primitive faces[1], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  corners[index] = (Vertex)index;
  faces[0] = (Primitive)visible.meshlets[0];
  triangles[0] = uint3(0, 1, 2);
}

//=== -T ms_6_5
// Output signature:
// SV_Position              0   xyzw        0      POS   float   xyzw
// TEXCOORD                 0   xy          1     NONE   float   xy
// Patch Constant signature:
// SV_PrimitiveID           0   x           0   PRIMID    uint   x
// NORMAL                   0   xyz         1     NONE   float   xyz
// SV_CullPrimitive         0    N/A  special CULLPRIM    uint    YES
// Pipeline Runtime Information:
// Mesh Shader
// MeshOutputTopology=triangle
// NumThreads=(3,1,1)
// EntryFunctionName: main
// Vertex Output signature:
// SV_Position              0          noperspective
// TEXCOORD                 0                 linear
// Primitive Output signature:
// SV_PrimitiveID           0        nointerpolation
// SV_CullPrimitive         0        nointerpolation
// NORMAL                   0        nointerpolation
