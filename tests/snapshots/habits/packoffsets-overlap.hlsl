// RUN: -T ps_6_0 -fsyntax-only
// RUN: -T ps_6_0 -fsyntax-only -D WITHIN
cbuffer C {
  float4 first : packoffset(c0);
  float2 together : packoffset(c0);
  float padded[2] : packoffset(c1);
  float inPadding : packoffset(c1.z);
#ifdef WITHIN
  float within : packoffset(c0.y); // error(2): 'within' starts within 'first'
#endif
};
float main() : SV_Target { return 0; }
