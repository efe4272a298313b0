// RUN: -T cs_6_9
// RUN: -T cs_6_10 -spirv
[numthreads(1, 1, 1)] void main() { __builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(9, 4, 4, 0, 1)]] tile; } // error(1): the matrices of linear algebra need shader model 6.10 or later // error(2): the matrices of linear algebra are not supported in SPIR-V
