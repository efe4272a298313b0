// RUN: -T ps_6_6
// Must compile, as in DXC.
struct S { static const uint value = 3; };
S make();
template <uint N> struct Row { float cells[N]; };
float main() : SV_Target { Row<__decltype(make())::value> row; return (__decltype(make())::value > 0); }
