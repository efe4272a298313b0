// RUN: -T lib_6_3
// The parser does not follow names through template arguments, and keeps no entry for most variables.

template <class T> struct Length { static const int value = 0; };
template <class T, int N> struct Length<T[N]> { static const int value = N + 10 * Length<T>::value; };
template <int N> struct Number { static const int value = N; };
template <class T> using Same = T;

struct Base {
  using Element = int;
  template <int N = 4> struct Row { int cells[N]; };
};
template <class T> struct Size { static const int value = sizeof(T); };

_Static_assert(Length<Same<Base>::Element[2][3]>::value == 32, "an array of a type that looks like a value");
_Static_assert(sizeof(Same<Base>::Element[5]) == 20, "the same in sizeof");
_Static_assert(Size<Same<Base>::Row<> >::value == 16, "empty arguments");
_Static_assert(Size<Same<Base>::Row<2> >::value == 8, "arguments that end an argument");

struct Derived : Same<Base> {
  static int first() { return ((Row<2>)7).cells[0]; }
};

namespace values { static const int pick = 1; }
static const int early = 1;
namespace templates {
template <int N> int pick(int x) { return x; }
template <int N> int early(int x) { return x; }
}
using values::pick;
_Static_assert(pick < 2 > (0), "two comparisons");
_Static_assert(early < 2 > (0), "two comparisons");
