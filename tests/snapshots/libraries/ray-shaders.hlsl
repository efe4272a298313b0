// RUN: -T lib_6_6 -D RESULT
// RUN: -T lib_6_6 -D NO_ATTRIBUTES
// RUN: -T lib_6_6 -D NO_PAYLOAD
// RUN: -T lib_6_6 -D PARAMETER
// RUN: -T lib_6_6 -D INPUT_PAYLOAD
// RUN: -T lib_6_6 -D VECTOR_ATTRIBUTES
// RUN: -T lib_6_6 -D EMPTY
// RUN: -T lib_6_6 -D ROOT_SIGNATURE
// RUN: -T lib_6_6 -D OTHER_STAGE
struct S { uint a; };
struct Empty {};

#if RESULT
[shader("miss")] int f(inout S p) { return 0; } // error(1): miss shaders must return 'void'
#elif NO_ATTRIBUTES
[shader("closesthit")] void f(inout S p) {} // error(2): closesthit shaders take two parameters, the payload and the hit's attributes
#elif NO_PAYLOAD
[shader("miss")] void f() {} // error(3): miss shaders take one parameter, an 'inout' struct
#elif PARAMETER
[shader("raygeneration")] void f(S s) {} // error(4): raygeneration shaders take no parameters
#elif INPUT_PAYLOAD
[shader("miss")] void f(S p) {} // error(5): 'p' must be an 'inout' parameter
#elif VECTOR_ATTRIBUTES
[shader("anyhit")] void f(inout S p, float2 a) {} // error(6): 'a' must be a struct that holds only numbers
#elif EMPTY
[shader("callable")] void f(inout Empty e) {} // error(7): 'e' cannot be an empty struct
#elif ROOT_SIGNATURE
[shader("raygeneration")] [RootSignature("")] void f() {} // error(8): a ray-tracing shader takes its root signature from a subobject
#elif OTHER_STAGE
[shader("miss")] void f(inout S p) { IgnoreHit(); } // error(9): IgnoreHit is not allowed in a miss shader [Sm.Opcode]
#endif
