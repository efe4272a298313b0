// RUN: -T lib_6_6
int; // warning: this declaration has no name, and no effect
typedef int; // warning: this typedef has no name, and no effect
struct Members {
  float a;
  b; // error: 'b' needs a type
  int c = 1; // error: only a 'static const' member can have a default value
  Members() {} // error: expected a name before '('; a function needs a return type, and HLSL has no constructors
};
void variadic(int a, ...); // error: HLSL has no variadic functions
namespace outer::inner {} // error: write 'namespace a { namespace b {' for a nested namespace
void repeated(in in int x) {} // error: 'in' is repeated
static const int const twice = 1; // warning: 'const' is repeated
float line; // error: the modifier 'line' belongs before the type
void stray() 1 {} // error: expected '{' or ';', but found '1'
int float; // error: expected a name, but found 'float'
} // error: this '}' closes nothing
