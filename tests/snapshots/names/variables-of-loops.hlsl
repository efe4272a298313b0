// RUN: -T lib_6_6 -HV 2018
// RUN: -T lib_6_6 -HV 2021
void twoLoops(bool b) {
  for (int k = 0; b;) {}
  for (int k = 0; b;) {} // warning(1): 'k' hides an earlier variable for the rest of the block
}

void afterLoop(bool b) {
  for (int k = 0; b;) {} // note(1): it was first defined here
  int k = 1; // warning(1): this 'k' hides the variable of an earlier loop, which is still in scope before HLSL 2021
}

void afterDeclaration(bool b) {
  int k = 1;
  for (int k = 0; b;) {} // warning(1): 'k' hides an earlier variable for the rest of the block
}
