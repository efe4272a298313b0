// RUN: -P
#define PAIR(a, b) // note: the macro is defined here // note: the macro is defined here
PAIR(1, 2, 3) // error: too many arguments for the macro 'PAIR', which takes 2
PAIR(1) // error: too few arguments for the macro 'PAIR', which takes 2
#define JOIN(a, b) a ## b
JOIN(x, +) // error: '##' joins its operands into 'x+', which is not one token
PAIR(1, // error: unterminated call of the macro 'PAIR'
