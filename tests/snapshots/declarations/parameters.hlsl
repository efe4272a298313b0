// RUN: -T lib_6_6
interface Shape {};
struct Payload { int a; };
void stream(PointStream<float4> s) {} // error: a stream needs 'inout'
void subobject(RaytracingShaderConfig config) {} // error: a subobject must be a global
void abstract(Shape shape) {} // error: a parameter cannot be of an interface type
void meshOutput(vertices float4 v[3]) {} // error: indices, vertices and primitives must be out parameters
void meshInput(out payload Payload p) {} // error: a payload cannot be 'out'
void text(string s) {} // error: a parameter cannot be of type 'string'
void gap(int a = 1, int b); // error: a parameter that follows one with a default needs a default too
void supplied(out uniform int a); // error: a parameter that is only an output cannot be uniform
export void exported(groupshared int a) {} // error: a function that is exported or [noinline] cannot have a groupshared parameter
void inGroup(groupshared int a) {} // note: tried 'void inGroup(inout int)', but argument 1 is 'int'
void caller(int local) { inGroup(local); } // error: no overload of 'inGroup' takes (int)
