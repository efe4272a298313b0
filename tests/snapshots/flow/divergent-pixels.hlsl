// RUN: -T ps_6_0 -Wdivergent-derivative -Wdivergent-index
// RUN: -T ps_6_0 -Wdivergent-derivative -Wdivergent-index -spirv -fspv-target-env=vulkan1.1
cbuffer Settings { uint mode; };
Texture2D maps[16];
SamplerState smooth;

float4 main(float2 uv : UV, nointerpolation uint material : MATERIAL) : SV_Target { // note: that depends on this, which differs between threads // note: that depends on this, which differs between threads
  float4 sum = 0;
  if (mode == 1 || material == 2)
    sum += maps[mode].Sample(smooth, uv);
  if (uv.x < 0)
    discard;
  sum += ddx(uv.y);
  if (uv.y > 0.5) { // note: threads may go different ways here
    sum += maps[0].SampleLevel(smooth, uv, 0) + maps[0].Sample(smooth, 0.5);
    sum += maps[1].Sample(smooth, uv); // warning: this takes a derivative, which is undefined if the pixels beside it do not get here too
  }

  sum += maps[NonUniformResourceIndex(material) + 1].Load(0) + maps[WaveReadLaneFirst(material)].Load(0);
  if (material == WaveReadLaneFirst(material))
    sum += maps[material].Load(1);
  return sum + maps[material ^ 1].Load(2); // warning: this resource's index may differ between threads; use NonUniformResourceIndex
}
