// RUN: -T lib_6_6 -D STRUCT
// RUN: -T lib_6_6 -D ALIAS
// RUN: -T lib_6_6 -D USING
// RUN: -T lib_6_6 -D ASSERTION
// RUN: -T lib_6_6 -D LOOP
// RUN: -T lib_6_6 -D RETURN
namespace a { struct S {}; }

#if STRUCT
struct T {} // error(1): the type's definition needs a ';' at its end
#elif ALIAS
namespace b = a // error(2): the namespace alias needs a ';' at its end
#elif USING
using a::S // error(3): the using declaration needs a ';' at its end
#elif ASSERTION
_Static_assert(true, "") // error(4): the static assertion needs a ';' at its end
#elif LOOP
void f() { do {} while (false) } // error(5): the do/while statement needs a ';' at its end
#elif RETURN
int f() { return 1 } // error(6): the return statement needs a ';' at its end
#endif

void next() {}
