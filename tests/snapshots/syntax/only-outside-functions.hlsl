// RUN: -T lib_6_6
void f() {
  void nested() {} // error: a function cannot be defined within another
  namespace inner {} // error: a namespace can be defined only at global or namespace scope
  cbuffer Constants { float a; }; // error: a cbuffer can be declared only at global or namespace scope
  template <typename T> struct Box {}; // error: a template cannot be declared within a function
  int size = sizeof(struct Inline { int a; }); // error: a type cannot be defined here // error: expected an expression, but found ')'
}
