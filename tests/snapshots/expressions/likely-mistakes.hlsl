// RUN: -T lib_6_6
// RUN: -T lib_6_6 -Wno-ambig-lit-shift -Wno-unused-comparison -Wno-unused-value -Wno-parentheses -Wno-comma-in-init
void f(int i, bool b) {
  i = 1 << i; // warning(1): the width of a shifted literal is ambiguous; add a suffix or a cast
  i == 1; // warning(1): the result of this comparison is not used
  i + 1; // warning(1): the result of this expression is not used
  if (i = 1) {} // warning(1): this condition is an assignment; use '==' to compare, or add parentheses
  b = i & 1 == 1; // warning(1): '==' binds more tightly than '&'; add parentheses
  float2 pair = (1, 2); // warning(1): this is a comma expression; did you mean 'float2(...)'?
}
