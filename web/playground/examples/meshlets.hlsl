// Draws one meshlet with each group of threads.

struct Meshlet {
  uint firstVertex, vertexCount;
  uint firstTriangle, triangleCount;
};

struct Vertex {
  float4 position : SV_Position;
  nointerpolation uint meshlet : MESHLET;
};

cbuffer Camera {
  float4x4 worldToClip;
};

StructuredBuffer<Meshlet> meshlets;
StructuredBuffer<float3> positions;
StructuredBuffer<uint> packedTriangles;

[outputtopology("triangle")]
[numthreads(128, 1, 1)]
void main(uint group : SV_GroupID, uint thread : SV_GroupIndex,
          out vertices Vertex corners[64],
          out indices uint3 triangles[124]) {
  Meshlet meshlet = meshlets[group];
  SetMeshOutputCounts(meshlet.vertexCount, meshlet.triangleCount);

  if (thread < meshlet.vertexCount) {
    float3 position = positions[meshlet.firstVertex + thread];
    corners[thread].position = mul(worldToClip, float4(position, 1));
    corners[thread].meshlet = group;
  }
  if (thread < meshlet.triangleCount) {
    uint bits = packedTriangles[meshlet.firstTriangle + thread];
    triangles[thread] = (bits >> uint3(0, 8, 16)) & 255;
  }
}
