// RUN: -T ps_6_0 -D MISSPELT // error: the entry point 'main' is not defined; did you mean 'mian'?
// RUN: -T ps_6_0 -D OVERLOADED
// RUN: -T ps_6_0 -D OTHER_STAGE
// RUN: -T ps_6_0 -D THREADS
// RUN: -T vs_6_0 -D DEPTH
// RUN: -T vs_6_0 -D IGNORED

#if MISSPELT
void mian() {}
#elif OVERLOADED
void main() {} // note(2): the first definition is here
void main(float a : A) {} // error(2): the entry point 'main' is overloaded
#elif OTHER_STAGE
[shader("vertex")] void main() {} // error(3): 'main' is a vertex shader, but the target is a pixel shader
#elif THREADS
[numthreads(1, 1, 1)] void main() {} // error(4): [numthreads] does not apply to pixel shaders
#elif DEPTH
[earlydepthstencil] void main() {} // error(5): [earlydepthstencil] does not apply to vertex shaders
#elif IGNORED
[partitioning("integer")] void main() {} // warning(6): [partitioning] is ignored in vertex shaders
#endif
