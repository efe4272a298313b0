// RUN: -T lib_6_6
struct A { int a; };
struct B { int b; };
struct TwoBases : A, B {}; // error: a struct may have only one base that is not an interface
struct OfVector : float4 {}; // error: 'float4' cannot be a base: it is not a struct
interface Derived : A {}; // error: an interface cannot have a base
interface WithField { int a; }; // error: an interface cannot have fields
struct Members {
  Members inner; // error: the type 'Members' is incomplete
  int open[]; // error: an array in a struct needs a size
  string name; // error: a field cannot be a string
  groupshared static int common; // error: 'common' cannot be declared as 'int': a member cannot be groupshared
};
static struct Later undefined; // error: the type 'Later' is incomplete
