// RUN: -T lib_6_3

namespace home {
template <class T> struct Box {};
template <class T> static const int size = 1;
template <class T> int get(T t) { return 1; }

namespace inner {
template <> struct Box<int> {}; // error: 'Box' cannot be specialised in 'inner', which does not enclose it
template <class T> struct Box<T[2]> {}; // error: 'Box' cannot be specialised in 'inner', which does not enclose it
template <> const int size<int> = 2; // error: 'size' cannot be specialised in 'inner', which does not enclose it
template <> int get(int t) { return 2; } // error: 'get' cannot be specialised in 'inner', which does not enclose it
}
}
template <> struct home::Box<float> {};
