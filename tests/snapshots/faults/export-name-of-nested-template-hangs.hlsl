// RUN: -T lib_6_6
// CHECK: U?$Pair@U?$Pair@II@@U1@@@U1@@@
// Must compile, or be refused, within 2 seconds. Each typedef doubles the time.
template <class A, class B> struct Pair { uint x; };
typedef uint T0;
typedef Pair<T0, T0> T1;
typedef Pair<T1, T1> T2;
typedef Pair<T2, T2> T3;
typedef Pair<T3, T3> T4;
typedef Pair<T4, T4> T5;
typedef Pair<T5, T5> T6;
typedef Pair<T6, T6> T7;
typedef Pair<T7, T7> T8;
typedef Pair<T8, T8> T9;
typedef Pair<T9, T9> T10;
typedef Pair<T10, T10> T11;
typedef Pair<T11, T11> T12;
typedef Pair<T12, T12> T13;
typedef Pair<T13, T13> T14;
typedef Pair<T14, T14> T15;
typedef Pair<T15, T15> T16;
typedef Pair<T16, T16> T17;
typedef Pair<T17, T17> T18;
typedef Pair<T18, T18> T19;
typedef Pair<T19, T19> T20;
typedef Pair<T20, T20> T21;
typedef Pair<T21, T21> T22;
typedef Pair<T22, T22> T23;
typedef Pair<T23, T23> T24;
typedef Pair<T24, T24> T25;
typedef Pair<T25, T25> T26;
typedef Pair<T26, T26> T27;
typedef Pair<T27, T27> T28;
typedef Pair<T28, T28> T29;
typedef Pair<T29, T29> T30;
typedef Pair<T30, T30> T31;
typedef Pair<T31, T31> T32;
typedef Pair<T32, T32> T33;
typedef Pair<T33, T33> T34;
typedef Pair<T34, T34> T35;
typedef Pair<T35, T35> T36;
typedef Pair<T36, T36> T37;
typedef Pair<T37, T37> T38;
typedef Pair<T38, T38> T39;
typedef Pair<T39, T39> T40;
export uint f(T40 v) { return v.x; }
