// RUN: -T lib_6_3
template <bool B, class T = void> struct Enable {};
template <class T> struct Enable<true, T> { typedef T type; };
template <class T> struct Small { static const bool value = sizeof(T) < 8; };

// These differ, if only in an expression.
template <class T> typename Enable<Small<T>::value, int>::type f(T t) { return 1; } // note: it was first defined here
template <class T> typename Enable<!Small<T>::value, int>::type f(T t) { return 2; }
// This differs only in a parameter's name.
template <class U> typename Enable<Small<U>::value, int>::type f(U u) { return 3; } // error: 'f' is already defined

template <class T = int> struct Defaulted;
template <class T = int> struct Defaulted {}; // error: a default argument of 'Defaulted' is given again
template <class T> using Alias = T; // note: it was first defined here
template <class T> using Alias = T[2]; // error: 'Alias' is already defined

template <class T> struct S {};
template <class T> struct S<const T> {}; // note: it was first defined here
template <class U> struct S<const U> {}; // error: 'S' is already defined
template <class U> struct S<U> {}; // error: this specialisation of 'S' takes whatever the template takes

template <class T> struct Outer { int f(int x); template <class U> struct Inner {}; };
template <class T> int Outer<T>::f(float x) { return 1; } // error: 'f' matches no declaration in 'Outer'
template <class T> int Outer<T[2]>::f(int x) { return 1; } // error: these arguments are those of no definition of 'Outer'
template <class T> int Outer<T>::f(int x) { return 1; } // note: it was first defined here
template <class T> int Outer<T>::f(int x) { return 2; } // error: 'f' is already defined
template <class T> template <class U> struct Outer<T>::Inner<U[2]> {}; // error: specialising 'Inner' outside its struct template is not supported
template <class T> enum Kind { one }; // error: only a function, struct, alias or variable can be a template

template <class T> int again(T t, int n) { return 1; } // note: it was first defined here
template <class T> int again(T t, int n = 2) { return 2; } // error: 'again' is already defined
