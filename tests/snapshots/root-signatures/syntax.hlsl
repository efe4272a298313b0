// RUN: -T rootsig_1_1 -E RS -D NO_COMMA
// RUN: -T rootsig_1_1 -E RS -D UNCLOSED
// RUN: -T rootsig_1_1 -E RS -D UNKNOWN_ELEMENT
// RUN: -T rootsig_1_1 -E RS -D OTHER_REGISTER
// RUN: -T rootsig_1_1 -E RS -D NO_REGISTER
// RUN: -T rootsig_1_1 -E RS -D NO_COUNT
// RUN: -T rootsig_1_1 -E RS -D TWO_SPACES
// RUN: -T rootsig_1_1 -E RS -D TWO_ROOT_FLAGS
// RUN: -T rootsig_1_1 -E RS -D EMPTY_TABLE
// RUN: -T rootsig_1_1 -E RS -D LARGE_INTEGER
// RUN: -T rootsig_1_1 -E RS -D LARGE_FLOAT
// RUN: -T rootsig_1_1 -E RS -D OTHER_FLAG
// RUN: -T rootsig_1_1 -E RS -D UNKNOWN_FILTER
// RUN: -T rootsig_1_0 -E RS -D NEWER_FLAGS
// RUN: -T rootsig_1_1 -E RS -D UNDEFINED // error: the root signature macro 'RS' is not defined

#if NO_COMMA
#define RS "CBV(b0) SRV(t0)" // error(1): root signature error: expected ',', but found 'SRV'
#elif UNCLOSED
#define RS "CBV(b0" // error(2): root signature error: expected ')', but the root signature ends
#elif UNKNOWN_ELEMENT
#define RS "Texture(t0)" // error(3): root signature error: expected RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler, but found 'Texture'
#elif OTHER_REGISTER
#define RS "CBV(t0)" // error(4): root signature error: expected a 'b' register for CBV, but found 't0'
#elif NO_REGISTER
#define RS "CBV(b0), SRV(space = 1)" // error(5): root signature error: SRV needs a register, such as t0
#elif NO_COUNT
#define RS "RootConstants(b0)" // error(6): root signature error: RootConstants needs num32BitConstants
#elif TWO_SPACES
#define RS "UAV(u0, space = 1, space = 1)" // error(7): root signature error: space is given twice
#elif TWO_ROOT_FLAGS
#define RS "RootFlags(0), RootFlags(0)" // error(8): root signature error: RootFlags is given twice
#elif EMPTY_TABLE
#define RS "DescriptorTable()" // error(9): root signature error: expected an argument of DescriptorTable, but found ')'
#elif LARGE_INTEGER
#define RS "UAV(u0, space = 4294967296)" // error(10): root signature error: expected a decimal number from 0 to 4294967295, but found '4294967296'
#elif LARGE_FLOAT
#define RS "StaticSampler(s0, minLOD = 1e39)" // error(11): root signature error: expected a number that fits a float, but found '1e39'
#elif OTHER_FLAG
#define RS "SRV(t0, flags = DESCRIPTORS_VOLATILE)" // error(12): root signature error: expected a value such as DATA_VOLATILE, but found 'DESCRIPTORS_VOLATILE'
#elif UNKNOWN_FILTER
#define RS "StaticSampler(s0, filter = FILTER_SMOOTH)" // error(13): root signature error: expected a value such as FILTER_MIN_MAG_MIP_LINEAR, but found 'FILTER_SMOOTH'
#elif NEWER_FLAGS
#define RS "SRV(t0, flags = 0)" // error(14): root signature error: descriptors have no flags in rootsig_1_0
#elif UNDEFINED
#define OTHER ""
#endif
