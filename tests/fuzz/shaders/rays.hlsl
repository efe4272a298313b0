// -T lib_6_3
// -T lib_6_9 -Qstrip_reflect

RaytracingAccelerationStructure scene : register(t0);
RWTexture2D<float4> images[] : register(u0);
cbuffer Settings : register(b0) { float reach; };

#if __SHADER_TARGET_MINOR >= 7
struct [raypayload] Payload { float4 color : read(caller) : write(caller, closesthit, miss); };
#else
struct Payload { float4 color; };
#endif
struct Hit { float2 at; };

GlobalRootSignature global = {"SRV(t0), CBV(b0)"};
LocalRootSignature local = {"RootConstants(num32BitConstants = 1, b1)"};
SubobjectToExportsAssociation association = {"local", "missed;closest"};
RaytracingShaderConfig sizes = {16, 8};
RaytracingPipelineConfig pipeline = {2};
ProceduralPrimitiveHitGroup group = {"", "closest", "intersect"};

float imported(float2 at);
export float scaled(float value) { return value * reach; }

[shader("raygeneration")] void generate() {
  Payload p = (Payload)0;
  TraceRay(scene, 0, 255, 0, 1, 0, (RayDesc)reach, p);
#if __SHADER_TARGET_MINOR >= 9
  dx::HitObject hit = dx::HitObject::TraceRay(scene, 0, 255, 0, 1, 0, (RayDesc)1, p);
  dx::MaybeReorderThread(hit, 1, 1);
  dx::HitObject::Invoke(hit, p);
#endif
  Hit h = {p.color.xy};
  CallShader(0, h);
  images[DispatchRaysIndex().z][DispatchRaysIndex().xy] = h.at.x;
}

[shader("intersection")] void intersect() { ReportHit(RayTCurrent(), 0, (Hit)1); }
[shader("anyhit")] void some(inout Payload p, Hit h) { if (h.at.x > 0) IgnoreHit(); }
[shader("closesthit")] void closest(inout Payload p, Hit h) { p.color = imported(h.at); }
[shader("miss")] void missed(inout Payload p) { p.color = WorldRayDirection().x; }
[shader("callable")] void called(inout Hit h) { h.at *= 2; }
[shader("pixel")] [RootSignature("CBV(b0)")] float4 shade(float4 p : SV_Position) : SV_Target { return ddx(p); }
