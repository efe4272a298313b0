// RUN: -T lib_6_6
// RUN: -T lib_6_6 -HV 2017
// RUN: -T lib_6_6 -enable-16bit-types
float16_t narrow; // error(1,2): 'float16_t' needs -enable-16bit-types
static min16float least; // warning(3): this minimum-precision type is promoted to 'half'
static min10float older; // warning(1,2): this minimum-precision type is promoted to 'min16float' // warning(3): this minimum-precision type is promoted to 'half'
unsigned float positive; // error: 'float' cannot be unsigned
unorm int normalized; // error: snorm and unorm apply only to floating-point types, not 'int'
