// RUN: -T lib_6_6 -D FEW_FIELDS
// RUN: -T lib_6_6 -D VARYING
// RUN: -T lib_6_6 -D EMPTY_NAME
// RUN: -T lib_6_6 -D SAME_NAME

#if FEW_FIELDS
RaytracingShaderConfig sizes = {16}; // error(1): 'RaytracingShaderConfig' needs a list of 2 in braces
#elif VARYING
uint size;
RaytracingShaderConfig sizes = {size, 8}; // error(2): a subobject's fields must be constant
#elif EMPTY_NAME
ProceduralPrimitiveHitGroup boxes = {"any", "closest", ""}; // error(3): this string of 'boxes' cannot be empty
#elif SAME_NAME
namespace a { RaytracingPipelineConfig depth = {1}; }
namespace b { RaytracingPipelineConfig depth = {2}; } // error(4): the library has another subobject named 'depth'
#endif
