// RUN: -T ps_6_0 -fsyntax-only
float4 main(float2 at) : SV_Target { return at.xyxy; } // error: 'at', an input of type 'float2', has no semantic // note: it is declared here
