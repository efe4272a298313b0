// RUN: -T lib_6_6 -HV 202x
static int variable;
_Static_assert(sizeof(int) == 8, "wide"); // error: static assertion failed: wide
_Static_assert(variable, "varying"); // error: the condition of a static assertion must be constant
_Static_assert(asuint(1.0) == 0x3f800000 && asfloat(0xc0000000u) == -2 && asint(~0u) == -1);

half h;
min16float m;
_Static_assert(std::is_same<__decltype(h + m), float>::value && std::is_same<__decltype(true ? h : m), half>::value);
