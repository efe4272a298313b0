// RUN: -T lib_6_3 -ferror-limit=2 // error: there are too many errors to go on
static int a = first; // error: 'first' is not declared
static int b = second; // error: 'second' is not declared
static int c = third;
