// RUN: -T ps_6_6 -E main
// CHECK: i1 false, i1 false)  ; CreateHandleFromHeap
// CHECK: i1 false, i1 false)  ; CreateHandleFromHeap
// The heap named in the source decides: DXC passes samplerHeap=false to createHandleFromHeap here; dxilc silently passes true.
cbuffer Slots { uint textureSlot, samplerSlot; };
float4 main(float2 uv : UV) : SV_Target {
  Texture2D<float4> image = ResourceDescriptorHeap[textureSlot];
  SamplerState filter = ResourceDescriptorHeap[samplerSlot];
  return image.Sample(filter, uv);
}
