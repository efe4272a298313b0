// RUN: -T gs_6_0 -D CORNERS
// RUN: -T gs_6_0 -D TWO_PRIMITIVES
// RUN: -T gs_6_0 -D LINE_STREAMS
// RUN: -T gs_6_0 -D FIVE_STREAMS
// RUN: -T gs_6_0 -D OWN_STREAM
// RUN: -T gs_6_0 -D OUTPUT_AS_INPUT
struct V { float4 position : SV_Position; };

[maxvertexcount(1)]

#if CORNERS
void main(triangle V corners[2]) {} // error(1): 'corners' must be an array of 3 for its primitive type
#elif TWO_PRIMITIVES
void main(point V a[1], line V b[2]) {} // error(2): an earlier parameter has another primitive type than 'b'
#elif LINE_STREAMS
void main(point V a[1], inout LineStream<V> s, inout LineStream<V> t) {} // error(3): a geometry shader with several streams can only output points
#elif FIVE_STREAMS
void main(point V a[1], inout PointStream<V> s, inout PointStream<V> t, inout PointStream<V> u,
          inout PointStream<V> v, inout PointStream<V> w) {} // error(4): a geometry shader can have at most 4 streams
#elif OWN_STREAM
void main(point V a[1]) { PointStream<V> stream; stream.Append(a[0]); } // error(5): this 'PointStream<V>' is not a parameter of the entry point
#elif OUTPUT_AS_INPUT
void main(point float depths[1] : SV_Depth) {} // error(6): 'SV_Depth' cannot be a per-vertex input of geometry shaders in shader model 6.0
#endif
