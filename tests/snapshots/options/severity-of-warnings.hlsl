// RUN: -P -Wno-such-thing
// RUN: -P -WX
// RUN: -P -WX -Wno-macro-redefined
// RUN: -P -Wno-macro-redefined -Wmacro-redefined
// RUN: -P -Wno-error=macro-redefined -WX
// RUN: -P -Werror=macro-redefined
// RUN: -P -no-warnings -WX
#define A 1 // note(1,2,4,5,6): it was first defined here
#define A 2 // warning(1,4,5): the macro 'A' already has another definition // error(2,6): the macro 'A' already has another definition
