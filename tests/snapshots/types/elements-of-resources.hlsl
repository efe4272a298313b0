// RUN: -T lib_6_9
struct Textured { Texture2D image; };
struct Wide { vector<float, 8> lanes; };
Texture2D<float4x4> matrices; // error: 'float4x4' cannot be the element of a Texture2D: it must be a scalar or a vector
Texture2D<double4> doubles; // error: 'double4' cannot be the element of a Texture2D: it is larger than the four channels of a texel
ConstantBuffer<float> scalar; // error: 'float' cannot be the element of a ConstantBuffer: it must be a struct
StructuredBuffer<Textured> objects; // error: 'Textured' cannot be the element of a StructuredBuffer: it holds an object
ConstantBuffer<Wide> wide; // error: 'Wide' cannot be the element of a ConstantBuffer: it holds a vector of more than four components
void f() { RayQuery<RAY_FLAG_FORCE_OMM_2_STATE> query; } // error: RAY_FLAG_FORCE_OMM_2_STATE needs RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS as RayQuery's second argument
