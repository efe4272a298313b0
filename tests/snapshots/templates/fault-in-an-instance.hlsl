// RUN: -T lib_6_6
template <typename T> T second(T x) { return x.y; } // error: 'y' is not a swizzle of 'int': a component is out of range
int scalar() { return second(1); } // note: in 'second', which is instantiated here
