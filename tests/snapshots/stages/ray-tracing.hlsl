// RUN: -T lib_6_8
// SHOW: interface
struct [raypayload] Payload { float3 color : read(caller) : write(closesthit, miss); };
struct Attributes { float2 at; };
struct Parameter { float value; };

RaytracingAccelerationStructure scene : register(t0);
RWTexture2D<float3> output : register(u0);

GlobalRootSignature global = {"SRV(t0), DescriptorTable(UAV(u0))"};
ProceduralPrimitiveHitGroup spheres = {"anyHit", "closestHit", "intersect"};
RaytracingShaderConfig sizes = {12, 8};
RaytracingPipelineConfig depth = {2};

[shader("raygeneration")] void generate() {
  Payload result;
  TraceRay(scene, 0, 0xff, 0, 1, 0, (RayDesc)0, result);
  output[DispatchRaysIndex().xy] = result.color;
}
[shader("intersection")] void intersect() { Attributes attributes = {0, 0}; ReportHit(1, 0, attributes); }
[shader("anyhit")] void anyHit(inout Payload result, Attributes attributes) { IgnoreHit(); }
[shader("closesthit")] void closestHit(inout Payload result, Attributes attributes) { result.color = attributes.at.x; }
[shader("miss")] void miss(inout Payload result) { result.color = 0; }
[shader("callable")] void callable(inout Parameter parameter) { parameter.value *= 2; }

//=== -T lib_6_8
// Resource Bindings:
// scene                             texture     i32         ras      T0             t0     1
// output                                UAV     f32          2d      U0             u0     1
// Subobjects:
//  GlobalRootSignature global = { <92 bytes> };
//  HitGroup spheres = { HitGroupType = ProceduralPrimitive, Anyhit = "anyHit", Closesthit = "closestHit", Intersection = "intersect" };
//  RaytracingShaderConfig sizes = { MaxPayloadSizeInBytes = 12, MaxAttributeSizeInBytes = 8 };
//  RaytracingPipelineConfig depth = { MaxTraceRecursionDepth = 2 };
// define void @"\01?generate@@YAXXZ"()
// define void @"\01?intersect@@YAXXZ"()
// define void @"\01?anyHit@@YAXUPayload@@UAttributes@@@Z"(%struct.Payload* noalias, %struct.Attributes*)
// define void @"\01?closestHit@@YAXUPayload@@UAttributes@@@Z"(%struct.Payload* noalias, %struct.Attributes*)
// define void @"\01?miss@@YAXUPayload@@@Z"(%struct.Payload* noalias)
// define void @"\01?callable@@YAXUParameter@@@Z"(%struct.Parameter* noalias)
