// RUN: -T lib_6_6
static extern int conflicting; // error: 'static' and 'extern' cannot be used together
inline int global; // error: 'inline' cannot be used on a global variable
typedef export int Exported; // error: 'export' cannot be used on a typedef
groupshared void function(); // error: 'groupshared' cannot be used on a function
struct S { const int field; }; // error: 'const' cannot be used on a field
Buffer<static int> argument; // error: 'static' cannot be used on a cast or a template argument
static const int cast = (groupshared int)1;
void f(static int parameter) { uniform int local; } // error: 'static' cannot be used on a parameter // error: 'uniform' cannot be used on a local variable
