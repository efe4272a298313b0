// RUN: -T lib_6_6
struct S { __decltype(3) a[2]; }; // error: a field cannot have the type of a literal, which has no size
