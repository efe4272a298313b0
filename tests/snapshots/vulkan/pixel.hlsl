// RUN: -spirv -T ps_6_6 -fspv-reflect -fvk-use-dx-position-w

[[vk::input_attachment_index(1)]] SubpassInput<float4> color;
[[vk::input_attachment_index(2)]] SubpassInputMS<float4> samples;
[[vk::combinedImageSampler, vk::binding(7)]] Texture2D map;
[[vk::combinedImageSampler, vk::binding(7)]] SamplerState state;
vk::SampledTexture2D<float4> joined : register(s9);
Texture2D maps[] : register(t0, space1);

// CHECK: OpCapability ShaderNonUniform
// CHECK: OpExecutionMode %1 DepthLess
// CHECK: %in_var_TEXCOORD1 NoPerspective
// CHECK: %in_var_TEXCOORD1 UserSemantic "TEXCOORD1"
// CHECK: %in_var_INDEX Flat
// CHECK: NoContraction
// CHECK: %color InputAttachmentIndex 1
// CHECK: OpTypeSampledImage
float4 main(float4 position : SV_Position, noperspective float2 place : TEXCOORD1, uint index : INDEX,
            out float depth : SV_DepthLessEqual) : SV_Target2 {
  precise float exact = place.x * place.y + position.w; // CHECK: OpFDiv
  depth = exact;
  float4 sum = /*SubpassLoad*/ color.SubpassLoad(); // CHECK: OpImageRead
  sum += /*SubpassLoadSample*/ samples.SubpassLoad(3); // CHECK: Sample %
  sum += map.Sample(state, place); // CHECK: OpImageSampleImplicitLod
  sum += joined.SampleLevel(place, 1); // CHECK: OpImageSampleExplicitLod
  return sum + maps[NonUniformResourceIndex(index)][uint2(0, 0)]; // CHECK: OpImageFetch
}
