// RUN: -T lib_6_6 -D INNER
// RUN: -T lib_6_6 -D STRUCT
// RUN: -T lib_6_6 -D OPENING
// RUN: -T lib_6_6 -D EXTRA
// RUN: -T lib_6_6 -D LIST
// RUN: -T lib_6_6 -D NAMESPACE
#if INNER
int f(int x) {
  for (int i = 0; i < 4; ++i) {
    if (x > i) { // error(1): this '{' is never closed
      x = 0;
    x += i; // note(1): the indentation suggests that its '}' belongs before this
  }
  return x;
}
#elif STRUCT
struct S { // error(2): this '{' is never closed
  int a;

int f(S s) { return s.a; } // note(2): the indentation suggests that its '}' belongs before this
#elif OPENING
int f(int x) {
  if (x > 0) // error(3): expected '{' after this
    x = 0;
    x += 1;
  } else { // note(3): the indentation suggests that it is closed here
    x = 2;
  }
  return x;
}
#elif EXTRA
int f(int x) {
  x += 1;
  } // error(4): this '}' closes nothing
  return x;
}
#elif LIST
int f(int x) {
  int pair[2] = { 1, 2; // error(5): this '{' is never closed // note(5): the indentation suggests that its '}' belongs before this
  return pair[x];
}
#elif NAMESPACE
namespace space {
int f(int x) { // error(6): this '{' is never closed
  return x;

int g(int x) { // note(6): the indentation suggests that its '}' belongs before this
  return f(x);
}
}
#endif

int later() { return missing; } // error: 'missing' is not declared
