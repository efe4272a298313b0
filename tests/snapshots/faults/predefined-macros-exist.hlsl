// RUN: -T cs_6_0
// Must equal DXC: which predefined macros exist.
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
[numthreads(1, 1, 1)]
void main() { int m = 0;
#ifdef __cplusplus
m |= 1;
#endif
#ifdef __has_include_next
m |= 2;
#endif
#ifdef __has_cpp_attribute
m |= 4;
#endif
#ifdef __has_warning
m |= 8;
#endif
#ifdef __is_identifier
m |= 16;
#endif
#ifdef __TIMESTAMP__
m |= 32;
#endif
#ifdef __VERSION__
m |= 64;
#endif
#ifdef __BYTE_ORDER__
m |= 128;
#endif
#ifdef __FLT_MAX__
m |= 256;
#endif
#ifdef __INT_MAX__
m |= 512;
#endif
#ifdef __clang_major__
m |= 1024;
#endif
#ifdef __STDC__
m |= 2048;
#endif
#ifdef __SHADER_STAGE_NODE
m |= 4096;
#endif
#if true
m |= 8192;
#endif
Out[0] = m; }
// CHECK: i32 0, i32 0, i32 9470,
