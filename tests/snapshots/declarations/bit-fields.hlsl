// RUN: -T lib_6_6
static const int gap = 3;
static int variable;
struct Fine { uint a : 2; uint : gap; };
struct Faulty {
  float real : 3; // error: a bit-field must be an integer, not 'float'
  uint wide : 33; // error: the width of a bit-field of 'uint' must be from 1 to 32
  uint varying : 1 + variable; // error: the width of a bit-field must be a constant expression
  uint named : 2 : NAME; // error: a bit-field cannot have a semantic or other annotations
  static int common : 3; // error: only a field can have a width in bits
};
groupshared Fine bits;
void f() { InterlockedAdd(bits.a, 1); } // error: a bit-field cannot be passed by reference
