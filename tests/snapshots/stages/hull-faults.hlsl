// RUN: -T hs_6_0 -D NO_FUNCTION
// RUN: -T hs_6_0 -D CALLED
// RUN: -T hs_6_0 -D MANY_OUTPUTS
// RUN: -T hs_6_0 -D MANY_INPUTS
// RUN: -T hs_6_0 -D WRITTEN_PATCH
// RUN: -T hs_6_0 -D TWO_PATCHES
// RUN: -T hs_6_0 -D OTHER_SIZE
// RUN: -T hs_6_0 -D NOT_AN_OUTPUT
// RUN: -T hs_6_0 -D BOTH_WAYS
// RUN: -T hs_6_0 -D NOT_A_CONSTANT
struct V { float4 position : SV_Position; };
#define HULL(points) [domain("isoline")] [partitioning("integer")] [outputtopology("line")] \
                     [outputcontrolpoints(points)] [patchconstantfunc("constants")]

#if NO_FUNCTION
HULL(2) void main() {} // error(1): the patch constant function 'constants' is not defined
#elif CALLED
void constants() {}
HULL(2) void main() { constants(); } // error(2): 'main' and its patch constant function 'constants' cannot call each other
#elif MANY_OUTPUTS
void constants() {}
HULL(33) void main() {} // error(3): a patch must have 1 to 32 control points
#elif MANY_INPUTS
void constants() {}
HULL(2) void main(InputPatch<V, 33> patch) {} // error(4): a patch must have 1 to 32 control points
#elif WRITTEN_PATCH
void constants() {}
HULL(2) void main(inout InputPatch<V, 3> patch) {} // error(5): a patch can only be an input
#elif TWO_PATCHES
void constants() {}
HULL(2) void main(InputPatch<V, 3> a, InputPatch<V, 3> b) {} // error(6): only one parameter can be an 'InputPatch'
#elif OTHER_SIZE
void constants(InputPatch<V, 2> patch) {} // error(7): 'patch' has 2 control points, but the hull shader has 3
HULL(2) void main(InputPatch<V, 3> patch) {}
#elif NOT_AN_OUTPUT
void constants(OutputPatch<V, 2> patch) {} // error(8): the patch constant function reads 'SV_Position0', which is not an output of the hull shader
HULL(2) void main() {}
#elif BOTH_WAYS
void constants(inout float a : A) {} // error(9): a patch constant function cannot have 'inout' parameters
HULL(2) void main() {}
#elif NOT_A_CONSTANT
float constants() : SV_Depth { return 0; } // error(10): 'SV_Depth' cannot be a patch constant of hull shaders in shader model 6.0
HULL(2) void main() {}
#endif
