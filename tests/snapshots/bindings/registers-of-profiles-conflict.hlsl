// RUN: -T ps_6_0
Texture2D a : register(ps, t0) : register(t1); // error: this register conflicts with an earlier one
Texture2D b : register(ps, t2) : register(ps, t3); // error: this register conflicts with an earlier one
Texture2D c : register(ps, t4) : register(vs, t5);
float main() : SV_Target { return 1; }
