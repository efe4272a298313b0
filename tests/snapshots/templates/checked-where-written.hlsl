// RUN: -T lib_6_3
// No template here is instantiated. What depends on no parameter is checked all the same.
struct Plain { int x; };
int takesPlain(Plain p) { return p.x; } // note: tried 'int takesPlain(Plain)', but argument 1 is 'float'

template <class T> int undeclared(T t) { return t.anything + missing; } // error: 'missing' is not declared
template <class T> int noOverload(T t) { return takesPlain(t) + takesPlain(1.5f); } // error: no overload of 'takesPlain' takes (float)
template <class T> int noField(T t, Plain p) { return p.y; } // error: 'y' is not a member of 'Plain'
template <class T> int foundLater(T t) { return later(t) + later(1); } // error: 'later' is not declared
int later(int x) { return x; }
template <class T> int badArgument(T t) { return noField<Absent>(t) + t.template get<Gone>(); } // error: 'Absent' is not declared; did you mean 'asint'? // error: 'Gone' is not declared

template <class T> struct Base { T count; };
template <class T> struct Derived : Base<T> {
  int good() { return this.count + Base<T>::count; }
  int bad() { return count; } // error: 'count' is not declared // note: a member of a base that depends on a template parameter needs 'this.' or the base's name
};

template <class T> struct Shadows { typedef int T; }; // error: 'T' is already the name of a template parameter
template <class T = Unknown> struct BadDefault {}; // error: there is no type named 'Unknown'
template <int N> struct Sized { float cells[N]; static const int twice = 2 * N; _Static_assert(twice > 0, ""); };

template <class T> struct Members {
  int field;
  static const int k;
  int method(T t) { return 1; }
  static int noObject(T t) { return method(t); } // error: the method 'method' needs an object
  int noTemplate(T t) { return method<T>(t); } // error: 'method' is not a template
  struct Inner { int outer() { return field; } }; // error: 'field' is a field of 'Members', and needs an object
  struct Circle : Circle {}; // error: the type 'Members::Circle' is incomplete
};
template <class T> const int Members<T>::k = absent; // error: 'absent' is not declared; did you mean 'asint'?
