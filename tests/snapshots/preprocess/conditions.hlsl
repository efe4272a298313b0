// RUN: -P
#if 1 2 // error: expected an operator in the condition
#endif
#if 1 ? 2 // error: expected ':' in the condition
#endif
#if 1 / 0 // error: division by zero in the condition
#endif
#if 1 + // error: expected a value in the condition
#endif
#if (1 // error: expected ')' in the condition
#endif
#if 1.5 // error: a condition cannot use a floating-point literal
#endif
#if defined // error: expected a macro name after 'defined'
#endif
#if defined(A // error: expected ')' after the operand of 'defined'
#endif
#if __has_include(1) // error: '__has_include' takes "FILENAME" or <FILENAME> in parentheses
#endif
__has_include("a.h") // error: '__has_include' may be used only in #if and #elif
