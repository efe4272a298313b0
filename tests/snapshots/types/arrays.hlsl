// RUN: -T lib_6_6
uint count;
static int negative[-1]; // error: an array cannot have -1 elements
static int varying[count]; // error: the size of an array must be a constant expression
static void nothing[2]; // error: there are no arrays of 'void'
static int inner[2][] = {1, 2}; // error: the elements of an array cannot be arrays with no size
static int huge[100000][100000]; // error: the array is too large
static const int itself = itself + 1;
static int circular[itself]; // error: the size of an array must be a constant expression
