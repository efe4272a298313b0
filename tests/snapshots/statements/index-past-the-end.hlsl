// RUN: -T ps_6_0 -fsyntax-only
struct S { float flexible[1]; float2 pairs[2]; };
float inField(S s) { return s.flexible[3]; }
float notLast(S s) { return s.pairs[3].x; }
float beforeMethod(Texture2D maps[2]) { return maps[3].Load(0).x; }
float inSwitch(float a[2], int i) { switch (i) { case 3: return a[3]; } return 0; }
float afterReturn(float a[2], bool b) { if (b) return 0; return a[3]; }
float plain(float a[2]) { return a[3]; } // error: index 3 is out of bounds of 'float[2]'
float main() : SV_Target { return 0; }
