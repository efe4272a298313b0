// RUN: -T lib_6_6
void f(int i) {
  int a = ; // error: expected an expression, but found ';'
  if (int b) {} // error: a condition's variable needs an initialiser
  switch (i) { case 0: } // error: expected a statement after the label
}
void unfinished() { // error: expected '}' before the end of the file // note: this '{' is never closed
