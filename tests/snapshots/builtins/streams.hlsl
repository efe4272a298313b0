// RUN: -T gs_6_0
struct Vertex { float4 position : SV_Position; };

[maxvertexcount(1)]
void main(point Vertex input[1], inout PointStream<Vertex> stream) {
  /*StreamAppend*/ stream.Append(input[0]); // CHECK: emitStream(i32 97, i8 0)
  /*StreamRestartStrip*/ stream.RestartStrip(); // CHECK: cutStream(i32 98, i8 0)
}
