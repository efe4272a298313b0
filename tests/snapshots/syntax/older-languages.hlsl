// RUN: -T lib_6_6 -HV 2016
// RUN: -T lib_6_6 -HV 2018
// RUN: -T lib_6_6 -HV 2021
enum Side { Left }; // error(1): enums need HLSL 2017 or later
struct Bits { int low : 1; }; // error(1,2): bit-fields need HLSL 2021 or later
using Count = int; // warning(1,2): 'using' is an extension before HLSL 2021
template <typename T> void generic(); // error(1,2): HLSL reserves the word 'template'
