// RUN: -T cs_6_6
#include "values.hlsli"

[numthreads(1, 1, 1)]
void main() {
  /*HeapAt*/ Texture2D image = ResourceDescriptorHeap[3]; // CHECK: createHandleFromHeap(i32 218, i32 3, i1 false, i1 false)
  put(image[U2]);
  /*NonUniformResourceIndex*/ SamplerState plain = SamplerDescriptorHeap[NonUniformResourceIndex(U)]; // CHECK: i1 true, i1 true)
  put(image.SampleLevel(plain, F2, 0));
}
