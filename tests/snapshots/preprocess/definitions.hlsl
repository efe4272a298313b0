// RUN: -P
#define 1 // error: expected a macro name
#define defined // error: a macro cannot be named 'defined'
#define NUMBER(1) // error: expected the name of a macro parameter
#define TWICE(a, a) // error: the macro has two parameters named 'a'
#define UNCLOSED(a b) // error: expected ')' at the end of the macro's parameters
#define QUOTE(a) #b // error: '#' needs one of the macro's parameters after it
#define JOIN a ## // error: '##' lacks an operand at the end of the macro
#define VALUE 1
#define VALUE 1 // note: it was first defined here
#define VALUE 2 // warning: the macro 'VALUE' already has another definition
#undef __LINE__ // warning: this removes a macro that is built in
#define __FILE__ 1 // warning: this replaces a macro that is built in
