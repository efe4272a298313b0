// RUN: -T ps_6_6 -D NEVER_ASSIGNED
// RUN: -T ps_6_6 -D BUFFER_FROM_HEAP
struct Textured { Texture2D image; };

#if NEVER_ASSIGNED
float4 main() : SV_Target {
  Texture2D image;
  return image[uint2(0, 0)]; // error(1): local resource is used, but no global resource is known to be assigned to it
}
#elif BUFFER_FROM_HEAP
float4 main() : SV_Target {
  ConstantBuffer<Textured> material = ResourceDescriptorHeap[0];
  return material.image[uint2(0, 0)]; // error(2): a 'Texture2D<float4>' in a buffer can be used only where that buffer is named directly
}
#endif
