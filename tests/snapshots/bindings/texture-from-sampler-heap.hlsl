// RUN: -T ps_6_6
// CHECK: i32 3, i1 true, i1 false)  ; CreateHandleFromHeap
float main() : SV_Target {
  Texture2D<float> image = SamplerDescriptorHeap[3];
  return image.Load(0);
}
