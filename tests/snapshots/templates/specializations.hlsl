// RUN: -T lib_6_6
struct Plain {};
template <> struct Plain<int> {}; // error: 'Plain' is not a template that can be specialised

template <typename T> struct Box { T value; };
static Box<int> used;
template <> struct Box<int> {}; // error: 'Box<int>' is specialised after it was defined or used

template <typename T> void f(T a) {}
template <> void f(int a) {} // note: it was first defined here
template <> void f(int a) {} // error: 'f' is already defined
template <> void f(int a, int b) {} // error: no template matches 'void f(int, int)'
template <typename T> void f<vector<T, 2> >(vector<T, 2> a) {} // error: a function template cannot be partially specialised

template <typename T> void Plain::missing(T a) {} // error: 'missing' matches no template in 'Plain'
