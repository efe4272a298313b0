// RUN: -T ps_6_0 -Wall
// RUN: -T ps_6_0 -Wno-all
// RUN: -T ps_6_0 -Wno-unused-value -Wno-attributes
// RUN: -T ps_6_0 -Wno-everything -Wunused-comparison -Werror=conversion -Wno-error=literal-conversion
// RUN: -T ps_6_0 -WX -Wno-error=most -Wno-non-gcc -Wno-parentheses -Wno-unknown-attributes
#pragma unheard_of // warning(1): this pragma is not known, and has no effect
#define TWICE(x) x + x
[unheard_of] // warning(1,2): the unknown attribute 'unheard_of' is ignored
float main(float v : V) : SV_Target {
  v + 1; // warning(1,5): the result of this expression is not used
  v == 1; // warning(1,4,5): the result of this comparison is not used
  TWICE(v);
  int i = 1.5; // warning(1,2,3,4): conversion to 'int' changes 1.5 to 1
  if (v = 2) // warning(1,3): this condition is an assignment; use '==' to compare, or add parentheses
    ++i;
  return v + i;
}
