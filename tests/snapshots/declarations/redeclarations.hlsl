// RUN: -T lib_6_6
int result(); // note: it was first declared here
float result(); // error: overloads of 'result' cannot differ only in their result

void twice() {} // note: it was first declared here
void twice() {} // error: 'twice' is already defined

int defaulted(int a = 1); // note: it was first declared here
int defaulted(int a = 2) { return a; } // error: a default argument of 'defaulted' is given again

struct S {
  int field;
  static const int fixed = 1;
  void method();
};
void S::missing() {} // error: 'void missing()' matches no declaration in 'S'
static void S::method() {}
int S::field = 1; // error: 'field' is not a static member
const int S::fixed = 2; // error: 'fixed' already has an initialiser
