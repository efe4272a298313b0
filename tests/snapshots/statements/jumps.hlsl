// RUN: -T lib_6_6
void f(int i) {
  break; // error: 'break' must be in a loop or a switch
  switch (i) { case 0: continue; } // error: 'continue' must be in a loop
  return 1; // error: 'f' is void, and cannot return a value
}

int bare() { return; } // error: 'bare' must return a value

int fallsOff(int x) {
  if (x) return 1;
} // error: 'fallsOff' may end without returning a value

int neverEnds(int x) {
  while (true) {
    if (x) return 1;
  }
}
