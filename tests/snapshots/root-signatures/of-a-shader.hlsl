// RUN: -T ps_6_0 -D FITS
// RUN: -T ps_6_0 -D MALFORMED
// RUN: -T ps_6_0 -D SPLIT
// RUN: -T ps_6_0 -D TYPED_IN_ROOT
// RUN: -T ps_6_0 -D DENIED
Texture2D<float> images[3] : register(t2);
Buffer<float> weights : register(t9);

#if FITS
[RootSignature("DescriptorTable(SRV(t0, numDescriptors = 10))")]
#elif MALFORMED
[RootSignature("DescriptorTable(SRV t0)")] // error(2): root signature error at character 21: expected '(', but found 't0'
#elif SPLIT
[RootSignature("DescriptorTable(SRV(t0, numDescriptors = 4), SRV(t4), SRV(t9))")] // error(3): invalid root signature: 'images' at t2 to t4 is not within one range of the root signature that this stage can see
#elif TYPED_IN_ROOT
[RootSignature("DescriptorTable(SRV(t2, numDescriptors = 3)), SRV(t9)")] // error(4): invalid root signature: 'weights' at t9 needs a descriptor table: a root descriptor can only be a raw or structured buffer with no counter
#elif DENIED
[RootSignature("DescriptorTable(SRV(t0, numDescriptors = 10)), RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS)")] // error(5): invalid root signature: the shader uses resources, but a DENY flag of the root signature keeps them from its stage
#endif

float main() : SV_Target { return images[2][uint2(0, 0)] + weights[0]; }
