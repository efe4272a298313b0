// RUN: -T lib_6_3

template <class T> struct Twice {
  struct Part {}; // note: it was first defined here
  using Part = T; // error: 'Part' is already defined
};

template <class T> struct Caller {
  int call(T t) { return plain<int>(t); } // error: 'plain' is not a template
  static int plain(int n) { return n; }
};

// A member template's default type is made with the struct.
template <class T> struct Outer {
  template <class U = typename T::Part> struct Inner {}; // error: 'float' is not a struct, enum or namespace
};
static Outer<float> outer; // note: in 'Outer<float>', which is instantiated here

// Among the bases, a struct's name is still its template's, which in HLSL needs no brackets for its defaults.
template <class T> struct Holder { using Held = T; };
template <class T = float> struct Own : Holder<Own> { T value; };
_Static_assert(sizeof(Own<double>::Held) == 4, "the base holds Own<float>");

// A using-declaration may hide a parameter.
namespace other { static const int count = 14; int twice(int n); }
template <int count, class twice> int hide() {
  using other::count;
  using other::twice;
  _Static_assert(count == 14, "the namespace's");
  return twice(count);
}
int other::twice(int n) { return 2 * n; }
int useHide() { return hide<1, int>(); }

// Whether an argument is constant is not asked while another is unknown.
template <int A, int B> static const int sum = A + B;
static int varying;
template <int N> int waits() { return sum<varying, N>; }
template <int N> int fails() { return sum<varying, 1>; } // error: a template argument must be a constant expression
