// RUN: -T lib_6_3
// What is a type, a template or a value is settled as C++ settles it, wherever the name is written.
static const int b = 2;
struct b {};
template <int N> struct Row { static const int length = N; };
_Static_assert(Row<b>::length == 2, "a variable hides a struct of its scope");

namespace lib { template <class T> struct Box { T v; }; template <int N> int get() { return N; } }
struct Derived : lib::Box<int> { static int zero() { return ((Box<float>)0).v; } };

namespace outer { using namespace lib; namespace inner { int f(); } }
int outer::inner::f() { return get<3>(); }

struct Holder { template <int N> struct Inner { static const int value = N; }; static const int k; };
const int Holder::k = Inner<4>::value;
_Static_assert(Holder::k == 4, "an initialiser sees the members of its struct");

enum Plain { first };
int pick(int v);
float2 pick(float v);
_Static_assert(sizeof(pick(first)) == 4, "an enum is promoted before it is converted");

namespace other { template <class T> int twin(T v) { return 1; } }
using namespace other;
template <class T> int twin(T v) { return 2; }
template <> int twin(int v) { return 3; }

template <class T> struct Late { static const int k; };
template <class T> const int Late<T>::k = 5;
_Static_assert(__decltype((Row<Late<int>::k>)0)::length == 5, "a static member has its value in any operand");
