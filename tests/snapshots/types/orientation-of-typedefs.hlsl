// RUN: -T ps_6_0
typedef row_major float2x2 Rows;
typedef float2x2 Pair[2];
row_major Rows again;
column_major Rows other; // error: 'row_major float2x2' already has the other orientation
row_major Pair array; // error: 'row_major' applies only to a matrix, not 'float2x2[2]'
float main() : SV_Target { return 0; }
