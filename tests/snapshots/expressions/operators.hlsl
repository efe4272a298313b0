// RUN: -T lib_6_6
struct S { int count; };
void f(bool b, float x, double d, min16int m, float2 v2, float4x4 m4, S s) {
  x = x << 1; // error: '<<' cannot be applied to 'float' and 'literal int'; it needs integers
  d = d % d; // error: '%' is not supported on doubles; cast to float
  m = m / m; // error: 'min16int' has no division or remainder; convert the operands to 'int'
  b++; // error: '++' cannot be applied to 'bool'
  s = -s; // error: '-' cannot be applied to 'S'
  s = s + s; // error: '+' cannot be applied to 'S' and 'S'
  v2 = v2 + m4; // error: the shapes of 'float2' and 'float4x4' do not match
  s = b ? s : s; // error: '?:' cannot choose between 'S' and 'S'
}
