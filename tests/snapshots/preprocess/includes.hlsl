// RUN: -P -D NO_NAME
// RUN: -P -D MISSING
// RUN: -P -D ENDLESS
// RUN: -P -D FAULTY // error: ./faulty.hlsli:1: from the header

#if NO_NAME
#include // error(1): #include needs a file's name in quotes or angle brackets
#elif MISSING
#include <none.h> // error(2): cannot find the header 'none.h'
#elif ENDLESS
#include __FILE__ // error(3): #include is nested more than 200 deep
#elif FAULTY
#include "faulty.hlsli"
#endif
