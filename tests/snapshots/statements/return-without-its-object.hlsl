// RUN: -T ps_6_0 -Wno-return-type
Texture2D pick() { return; } // error: 'pick' must return a value
float main() : SV_Target { return 1; }
