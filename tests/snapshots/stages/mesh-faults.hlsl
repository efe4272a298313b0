// RUN: -T ms_6_5 -D MANY_VERTICES
// RUN: -T ms_6_5 -D SAME_ROLE
// RUN: -T ms_6_5 -D OTHER_LENGTH
// RUN: -T ms_6_5 -D TRIANGLES
// RUN: -T ms_6_5 -D ONE_INDEX
// RUN: -T ms_6_5 -D READ
// RUN: -T ms_6_5 -D INTERPOLATED
// RUN: -T ms_6_5 -D NOT_PER_VERTEX
// RUN: -T ms_6_5 -D NOT_PER_PRIMITIVE
// RUN: -T ms_6_5 -D NUMBER_AS_PAYLOAD
struct V { float4 position : SV_Position; };

[numthreads(1, 1, 1)] [outputtopology("line")]

#if MANY_VERTICES
void main(out vertices V v[257]) {} // error(1): 'v' must be an array of 1 to 256 elements
#elif SAME_ROLE
void main(out vertices V v[1], out vertices V w[1]) {} // error(2): an earlier parameter has the same role as 'w'
#elif OTHER_LENGTH
void main(out indices uint2 lines[1], out primitives float shades[2] : SHADE) {} // error(3): the arrays of indices and of primitives must have the same length
#elif TRIANGLES
void main(out indices uint3 lines[1]) {} // error(4): the indices of this topology must be of type 'uint2'
#elif ONE_INDEX
void main(out indices uint2 lines[1]) { lines[0].x = 1; } // error(5): the indices of a primitive must be written all at once
#elif READ
void main(out vertices V v[1]) { v[0].position += 1; } // error(6): the outputs of a mesh shader cannot be read
#elif INTERPOLATED
void main(out primitives linear float shades[1] : SHADE) {} // error(7): a per-primitive output cannot be interpolated
#elif NOT_PER_VERTEX
void main(out vertices float depths[1] : SV_Depth) {} // error(8): 'SV_Depth' cannot be a per-vertex output of mesh shaders in shader model 6.5
#elif NOT_PER_PRIMITIVE
void main(out primitives float depths[1] : SV_Depth) {} // error(9): 'SV_Depth' cannot be a per-primitive output of mesh shaders in shader model 6.5
#elif NUMBER_AS_PAYLOAD
void main(in payload uint count) {} // error(10): a payload must be an 'in' parameter, and a struct of numbers
#endif
