// RUN: -T ps_6_0
struct Mixed { int a; float b; };
struct Pair { int2 v; };

void main(uint i : I) {
  Mixed mixed = {1, 2};
  ((Pair)mixed).v[i] = 3; // error: this part of a cast names no one member of 'Mixed'
}
