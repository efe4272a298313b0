// RUN: -T lib_6_3
template <class T> int f(T a, int b) { return 1; } // note: it could be 'int f(int, int)'
template <class T> int f(int a, T b) { return 2; } // note: it could be 'int f(int, int)'
int call(int x) { return f(x, x); } // error: the call to 'f' with (int, int) is ambiguous
template <> int f(int a, int b) { return 3; } // error: no one template fits 'int f(int, int)' best

template <class T> static const int width = 1;
static const int used = width<float>;
template <> const int width<float> = 4; // error: 'width' is specialised after it was defined or used

template <class T> struct S { static int get() { return 1; } struct Inner {}; }; // note: it was first defined here
int useMethod() { S<int>::Inner inner; return S<int>::get(); }
template <> int S<int>::get() { return 2; } // error: 'get' is specialised after it was defined or used
template <> struct S<int>::Inner { int x; }; // error: 'Inner' is already defined
template <> struct S<int> {}; // error: 'S<int>' is specialised after it was defined or used

static int table[2];
__decltype(table[0]) references[2]; // error: there are no arrays of references, which is what '__decltype' gives for an element
