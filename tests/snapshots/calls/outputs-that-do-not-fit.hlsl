// RUN: -T ps_6_0
void wide(out float4 x) { x = 1; } // note: tried 'void wide(out float4)', but argument 1 is 'float2'
void defaulted(inout float x = 1) {} // error: a call leaves out 'x', whose default cannot be written to
float main() : SV_Target {
  float2 narrow;
  wide(narrow); // error: no overload of 'wide' takes (float2)
  defaulted();
  return 0;
}
