// RUN: -T ps_6_0
static int negative[-1]; // error: an array cannot have -1 elements
static int inner[2][] = {1, 2}; // error: the elements of an array cannot be arrays with no size
float main() : SV_Target { return 0; }
