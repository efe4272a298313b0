// RUN: -T ps_6_0 -WX
// Must compile, as in DXC under -WX: a const global without static has an initialiser.
const float Gain = 2; cbuffer C { float bias = 1; }; // warning: the initialiser of 'Gain' is ignored, because it is not static
float main() : SV_Target { return Gain + bias; }
