// RUN: -T lib_6_3
namespace a { static const int k = 1; struct S {}; int f(int x) { return 1; } } // note: one is declared here // note: one is declared here // note: the other is declared here
namespace b { static const int k = 2; struct S {}; } // note: one is declared here
static const int k = 3; // note: one is declared here

// A directive's names join the namespace around both, and hide nothing there.
int block() { using namespace a; return k; } // error: more than one namespace supplies 'k'; write which is meant
namespace both { using namespace a; using namespace b; }
both::S qualified; // error: more than one namespace supplies 'S'; write which is meant

namespace c { using a::f; }
namespace c { int f(int x) { return 2; } } // error: a using-declaration and this namespace both supply 'int f(int)'
using namespace k; // error: there is no namespace named 'k'
using a; // error: this using-declaration of 'a' is not valid: it must name a member of a namespace or a base

struct Base { static const int n = 1; };
struct Other { using Base::n; }; // error: this using-declaration of 'n' is not valid: a struct can only use a member of its base
struct Directive { using namespace a; }; // error: a struct cannot use a namespace
using Base::n; // error: this using-declaration of 'n' is not valid: only a struct can use a member of a struct
struct Twice { typedef int T; typedef int T; }; // error: 'T' is already defined // note: it was first defined here
struct Repeated { int f(); int f(); }; // error: 'f' is already defined // note: it was first declared here

namespace d { int g(); struct Later; }
namespace e { int d::g() { return 1; } } // error: a member of 'd' cannot be defined in 'e'
struct d::Missing {}; // error: 'Missing' matches no declaration in 'd'

// Parentheses, like a qualifier, turn off the lookup by arguments.
namespace p { struct T {}; int h(T t) { return 1; } }
int parenthesised(p::T t) { return (h)(t); } // error: 'h' is not declared; did you mean 'p::h'?

struct Hidden {};
int hides() { int Hidden = 1; Hidden h; return 0; } // error: 'Hidden' is not a type
struct Itself { typedef int Itself; }; // error: only a field can have the name of its struct
