// RUN: -T ps_6_0
float4 main() : SV_Target8 { return 0; } // error: 'SV_Target8' is out of range: render targets are numbered from 0 to 7
