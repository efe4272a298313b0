// RUN: -T ps_6_0
typedef uint dword;
typedef uint uint16_t;
typedef float2 string; // error: 'string' is a built-in type, and cannot be declared again here
float4x4 matrix; // error: 'matrix' is a built-in type, and cannot be declared again here
namespace own { static float vector; }
float main() : SV_Target { return 0; }
