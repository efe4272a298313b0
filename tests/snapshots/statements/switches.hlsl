// RUN: -T lib_6_6
void f(int i, float2 v) {
  switch (i) {
  case 1: // note: it is first handled here
  case 2 - 1: // error: the case 1 is already handled
  case i: // error: a case label must be a constant expression
  case 1.5: // error: a case label must be an integer, not 'literal float'
  default:
  default: // error: a switch can have only one default
    int k = 1;
    if (k) { case 5: break; } // error: a label must be directly in a switch
  case 3: // error: this label skips the initialiser of 'k'; put braces around the case that declares it
    break;
  }
  switch (v) {} // error: a switch needs an integer, not 'float2'
}
