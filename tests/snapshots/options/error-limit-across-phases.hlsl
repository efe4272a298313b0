// RUN: -T lib_6_3 -ferror-limit=2 // error: there are too many errors to go on
static int a = missing; // error: 'missing' is not declared
static int b = ; // error: expected an expression, but found ';'
static int c = ;
static int d = ;
