// RUN: -T lib_6_6
struct Made { int a; } make(); // error: a function's result must name a type that is defined before it
void free() const; // error: only a method that is not static can be const
string text(); // error: a function cannot return a string
struct S {
  int a;
  operator int() { return a; } // error: HLSL has no conversion operators
  void operator+=(S other) {} // error: 'operator+=' cannot be overloaded
};
S operator+(S a, S b); // error: an operator must be a member of a struct
