// RUN: -T lib_6_6
// As in DXC, a cast ignores the words that say nothing of its type.
export float f(int i) { return (uniform float)i + (nointerpolation float)i + (in float)i; }
