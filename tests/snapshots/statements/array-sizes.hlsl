// RUN: -T ps_6_0
static int negative[-1]; // error: an array cannot have -1 elements
static int inner[2][] = {1, 2}; // error: only the first dimension of an array may lack a size
float main() : SV_Target { return 0; }
