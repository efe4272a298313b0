// RUN: -T lib_6_6
// RUN: -T lib_6_6 -Wno-conversion
void f(int i, float x, double d, float2 v2, float4 v4) {
  v2 = v4; // warning(1): implicit truncation of 'float4' to 'float2'
  x = d; // warning(1): conversion from 'double' to the smaller type 'float' may lose data
  i = 1.5; // warning(1): conversion to 'int' changes 1.5 to 1
  i = 0x100000000; // warning(1): conversion to 'int' changes 4294967296 to 0

  v2 = (float2)v4;
  i = x;
  x = i;
  i = 0xFFFFFFFF;
}
