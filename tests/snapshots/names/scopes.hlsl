// RUN: -T lib_6_6
static int value;
typedef int Number;
namespace a {}
namespace b { using namespace a; }
namespace a { using namespace b; }
using namespace Number; // error: there is no namespace named 'Number'
struct S {};
using namespace S; // error: there is no namespace named 'S'
static a::missing ofNoType; // error: 'missing' is not a member of 'a'
struct WithValue { static const int number = 1; };
template <typename T> struct Dependent { typename T::number n; }; // error: 'number' is not a type
static Dependent<WithValue> dependent; // note: in 'Dependent<WithValue>', which is instantiated here
void f(int i) { // note: it was first defined here
  int i; // error: 'i' is already defined
  i = a::missing; // error: 'missing' is not a member of 'a'
  i = Number::missing; // error: 'int' is not a struct, enum or namespace
  Missing m; // error: there is no type named 'Missing'
}
