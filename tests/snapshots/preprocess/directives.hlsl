// RUN: -P
#frob // error: there is no directive '#frob'
#warning think again // warning: think again
#error stop  here // error: stop  here
#line x // error: #line needs a decimal number below 2^31
#line 7 name // error: the file name of #line must be a string
