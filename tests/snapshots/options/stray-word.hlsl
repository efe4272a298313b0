// RUN: -T cs_6_0 stray stray-word.hlsl
// As in DXC, the last word that is no option is the input.
[numthreads(1, 1, 1)] void main() {}
