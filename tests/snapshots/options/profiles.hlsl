// RUN: -E main // error: no target profile; give one with -T, such as '-T cs_6_0'
// RUN: -T ps_3_0 // error: invalid profile 'ps_3_0': expected vs, ps, gs, hs, ds, cs, ms, as or lib, with a shader model from _6_0 on
// RUN: -T ms_6_4 // error: invalid profile 'ms_6_4': expected vs, ps, gs, hs, ds, cs, ms, as or lib, with a shader model from _6_5 on
// RUN: -T cs_6_11 // error: profile 'cs_6_11' is not supported: the newest shader model is 6.10
// RUN: -T lib_6_1 // error: profile 'lib_6_1' cannot be validated, and needs -Vd
// RUN: -T cs_6_6 -validator-version 1.5 // error: validator version 1.5 does not know the profile 'cs_6_6'
// RUN: -T cs_5_0 // warning: DXIL starts at shader model 6.0, so that is used in place of the profile's
// RUN: -T cs_5_1 -WX // warning: DXIL starts at shader model 6.0, so that is used in place of the profile's
// As in DXC, -WX makes no error of a remark on the options.
[numthreads(1, 1, 1)] void main() {}
