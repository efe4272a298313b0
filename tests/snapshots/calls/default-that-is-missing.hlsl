// RUN: -T lib_6_6
void gap(int a = 1, int b); // error: a parameter that follows one with a default needs a default too // error: a call leaves out 'b', which has no default
void caller() { gap(); }
