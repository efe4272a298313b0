// RUN: -T ps_6_0 -D CALL=abort() // error: call:1: 'abort' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=printf(\"text\") // error: call:1: 'printf' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=source_mark() // error: call:1: 'source_mark' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex1D(s,0) // error: call:1: 'tex1D' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex1Dbias(s,0) // error: call:1: 'tex1Dbias' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex1Dgrad(s,0,0,0) // error: call:1: 'tex1Dgrad' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex1Dlod(s,0) // error: call:1: 'tex1Dlod' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex1Dproj(s,0) // error: call:1: 'tex1Dproj' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex2D(s,0) // error: call:1: 'tex2D' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex2Dbias(s,0) // error: call:1: 'tex2Dbias' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex2Dgrad(s,0,0,0) // error: call:1: 'tex2Dgrad' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex2Dlod(s,0) // error: call:1: 'tex2Dlod' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex2Dproj(s,0) // error: call:1: 'tex2Dproj' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex3D(s,0) // error: call:1: 'tex3D' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex3Dbias(s,0) // error: call:1: 'tex3Dbias' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex3Dgrad(s,0,0,0) // error: call:1: 'tex3Dgrad' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex3Dlod(s,0) // error: call:1: 'tex3Dlod' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=tex3Dproj(s,0) // error: call:1: 'tex3Dproj' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=texCUBE(s,0) // error: call:1: 'texCUBE' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=texCUBEbias(s,0) // error: call:1: 'texCUBEbias' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=texCUBEgrad(s,0,0,0) // error: call:1: 'texCUBEgrad' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=texCUBElod(s,0) // error: call:1: 'texCUBElod' is not supported in DXIL
// RUN: -T ps_6_0 -D CALL=texCUBEproj(s,0) // error: call:1: 'texCUBEproj' is not supported in DXIL
SamplerState s;

void neverCalled() { tex2D(s, 0); }

void main() {
#line 1 "call"
  CALL;
}
