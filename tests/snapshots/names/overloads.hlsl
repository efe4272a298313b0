// RUN: -T lib_6_6
void f(float4 v) {} // note: tried 'void f(float4)', but argument 1 is 'float2' // note: it could be 'void f(float4)' // note: tried 'void f(float4)', which is not a template
void f(int4 v) {} // note: tried 'void f(int4)', but argument 1 is 'float2' // note: it could be 'void f(int4)' // note: tried 'void f(int4)', which is not a template
void f(int a, out uint b) { b = 0; } // note: tried 'void f(int, out uint)', which takes more arguments // note: tried 'void f(int, out uint)', which is not a template
template <typename T> void f(vector<T, 3> a, T b, T c) {} // note: tried this template, whose arguments do not fit or cannot be deduced // note: tried this template, whose arguments do not fit or cannot be deduced

template <typename T> void generic(vector<T, 3> v) {} // note: tried this template, whose arguments do not fit or cannot be deduced

void notDeduced(SamplerState s) { generic(s); } // error: no overload of 'generic' takes (SamplerState)
void noneFits(float2 v) { f(v); } // error: no overload of 'f' takes (float2)
void twoFit(bool4 v) { f(v); } // error: the call to 'f' with (bool4) is ambiguous
void withArguments(float4 v) { f<int>(v); } // error: no overload of 'f' takes (float4)
