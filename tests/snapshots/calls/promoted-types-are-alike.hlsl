// RUN: -T ps_6_0
// Only an argument of one of the two types can choose between them.
float f(min16float x) { return 1; } // note: it could be 'float f(min16float)'
float f(min10float x) { return 2; } // warning: this minimum-precision type is promoted to 'min16float' // note: it could be 'float f(min16float)'
float main(min16float low : LOW, float full : FULL) : SV_Target {
  return f(low) +
         f(full); // error: the call to 'f' with (float) is ambiguous
}
