// RUN: -T ps_6_0 -Wall
// RUN: -T ps_6_0 -Wno-all
// RUN: -T ps_6_0 -Wno-unused-value -Wno-attributes
// RUN: -T ps_6_0 -Wno-everything -Wunused-comparison -Werror=conversion -Wno-error=literal-conversion
// RUN: -T ps_6_0 -WX -Wno-error=most -Wno-non-gcc -Wno-parentheses -Wno-unknown-attributes
#pragma unheard_of
#define TWICE(x) x + x
[unheard_of]
float main(float v : V) : SV_Target {
  v + 1;
  v == 1;
  TWICE(v);
  int i = 1.5;
  if (v = 2)
    ++i;
  return v + i;
}
