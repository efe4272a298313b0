// RUN: -T cs_6_9 -D OWN
// RUN: -T cs_6_9
// RUN: -T cs_6_10 -spirv -fspv-target-env=vulkan1.1
// RUN: -T cs_6_10 -spirv -fspv-target-env=vulkan1.1 -D ASKS
// A built-in of shader model 6.10 does not hide a function of the same name from an older model.
RWByteAddressBuffer results;

#ifdef OWN
uint GetGroupWaveIndex() { return 77; }
void DebugBreak() {}
#endif

[numthreads(64, 1, 1)] void main() {
  results.Store(0, GetGroupWaveIndex()); // CHECK(1): i32 77 // error(2): 'GetGroupWaveIndex' needs shader model 6.10 or later
  // CHECK(3): BuiltIn SubgroupId
  DebugBreak(); // CHECK(3): OpExtInst
#ifdef ASKS
  results.Store(4, dx::IsDebuggingEnabled()); // error(4): 'dx::IsDebuggingEnabled' is not supported in SPIR-V
#endif
}
