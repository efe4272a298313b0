// RUN: -T ps_6_0 -WX
// Must compile, as in DXC: a message is not an error under -WX.
#pragma message("building the " "fast path") // warning: building the fast path
float main() : SV_Target { return 1; }
