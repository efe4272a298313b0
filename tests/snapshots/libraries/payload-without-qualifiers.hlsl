// RUN: -T lib_6_8 -D RECEIVED
// RUN: -T lib_6_8 -D TRACED
// RUN: -T lib_6_8 -D TRACED_IN_CALLEE
RaytracingAccelerationStructure scene;
struct Plain { uint a; };
struct [raypayload] Qualified { int a : read(miss) : write(caller); };

#if RECEIVED
[shader("miss")] void f(inout Plain p) {} // error(1): 'Plain' is a ray's payload, and needs [raypayload] or -disable-payload-qualifiers
#elif TRACED
[shader("raygeneration")] void f() {
  Plain p = {1}; // error(2): 'Plain' is a ray's payload, and needs [raypayload] or -disable-payload-qualifiers
  TraceRay(scene, 0, 0, 0, 0, 0, (RayDesc)0, p);
}
#elif TRACED_IN_CALLEE
void trace(inout Qualified received) {
  Plain p = {1}; // error(3): 'Plain' is a ray's payload, and needs [raypayload] or -disable-payload-qualifiers
  TraceRay(scene, 0, 0, 0, 0, 0, (RayDesc)0, p);
}
[shader("miss")] void f(inout Qualified p) { trace(p); }
#endif
