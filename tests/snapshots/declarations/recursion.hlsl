// RUN: -T lib_6_6
int f();
int g() { return f(); } // note: it is called again by 'g'
int f() { return g(); } // error: 'f' is recursive, which HLSL does not allow
export int h() { return f(); }
