// RUN: -T cs_6_8 -D NO_THREADS
// RUN: -T cs_6_8 -D MANY_THREADS
// RUN: -T cs_6_8 -D ARRAY
// RUN: -T cs_6_8 -D RESULT
// RUN: -T cs_6_8 -D MESH_OUTPUT
// RUN: -T cs_6_8 -D ODD_WAVE
// RUN: -T cs_6_8 -D WAVE_ORDER
// RUN: -T cs_6_6 -D WAVE_RANGE

#if NO_THREADS
void main() {} // error(1): compute shaders need the attribute [numthreads]
#elif MANY_THREADS
[numthreads(32, 32, 2)] void main() {} // error(2): [numthreads(32, 32, 2)] must give a group 1 to 1024 threads
#elif ARRAY
[numthreads(1, 1, 1)] void main(uint a[2] : SV_GroupID) {} // error(3): 'SV_GroupID' cannot be an array or a matrix
#elif RESULT
[numthreads(1, 1, 1)] float main() : A { return 0; } // error(4): compute shaders cannot have a result or plain 'out' parameters
#elif MESH_OUTPUT
[numthreads(1, 1, 1)] void main(out indices uint2 lines[1]) {} // error(5): only mesh shaders can have a parameter like 'lines'
#elif ODD_WAVE
[wavesize(12)] [numthreads(1, 1, 1)] void main() {} // error(6): a wave size must be a power of two from 4 to 128
#elif WAVE_ORDER
[wavesize(16, 8)] [numthreads(1, 1, 1)] void main() {} // error(7): wave sizes must be the least, the greatest, and one between them
#elif WAVE_RANGE
[wavesize(8, 16)] [numthreads(1, 1, 1)] void main() {} // error(8): this form of [wavesize] needs shader model 6.8
#endif
