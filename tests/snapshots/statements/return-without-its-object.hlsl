// RUN: -T ps_6_0 -Wno-return-type
Texture2D pick() { return; }
float main() : SV_Target { return 1; }
