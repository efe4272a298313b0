// RUN: -T lib_6_6
// RUN: -T lib_6_6 -HV 2018
void f(float2 v, float2x2 m, bool3 b) {
  v = v && v; // error(1): the operands of '&&' must be scalars; for vectors and matrices use and()
  v = v ? 1 : 0; // error(1): the condition of '?:' must be a scalar; for vectors and matrices use select()
  m = b ? m : m; // error(1): the condition of '?:' must be a scalar; for vectors and matrices use select() // error(2): the condition's shape 'bool3' does not match 'float2x2'
}
