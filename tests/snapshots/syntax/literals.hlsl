// RUN: -T lib_6_6
static const uint64_t wide = 18446744073709551616; // error: this integer needs more than 64 bits
static const int empty = 0x; // error: integer literal has no digits
static const int octal = 08; // error: '8' is no digit of an octal number
static const int binary = 0b12; // error: '2' is no digit of a binary number
static const int suffixed = 1uu; // error: an integer cannot end in 'uu'
static const float large = 1e39f; // warning: this number is too large for a float
static const float small = 1e-50f; // warning: this number is too small for a float
static const float doubled = 1.0ff; // error: a floating-point number cannot end in 'ff'
static const float narrow = 1.f16; // error: the suffix 'f16' needs -enable-16bit-types
static const int letters = 'ab'; // error: a character literal must hold exactly one ASCII character
static const int open = "text; // error: this literal has no closing "
