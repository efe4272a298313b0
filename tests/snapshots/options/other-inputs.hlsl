// RUN: -T cs_6_0 none.hlsl // error: cannot read 'none.hlsl'
// RUN: -T cs_6_0 -setprivate none.bin // error: cannot read 'none.bin'
// RUN: -T cs_6_0 -setrootsignature other-inputs.hlsl // error: other-inputs.hlsl: at byte 0: this is not a DXIL container: it does not start with 'DXBC'
// RUN: -T lib_6_3 -setrootsignature other-inputs.hlsl // error: a library cannot take the root signature in 'other-inputs.hlsl'
// RUN: -T cs_6_0 -extractrootsignature -Fo root.bin // error: there is no root signature to extract
// RUN: -dumpbin // error: other-inputs.hlsl: at byte 0: this is not LLVM bitcode
[numthreads(1, 1, 1)] void main() {}
