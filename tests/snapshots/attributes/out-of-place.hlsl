// RUN: -T cs_6_0
// RUN: -T cs_6_0 -D FAULTY
#ifdef FAULTY
[numthreads(1.0, 1, 1)] void real() {} // warning(2): 'numthreads' is ignored: it takes integers, not 'literal float'
void loop(bool b) { [fastopt] [unroll] while (b) {} } // error(2): 'unroll' and 'fastopt' cannot be used together
#endif
[numthreads(1, 1, 1)] inline void main() {} // error(1): an entry point cannot be 'inline'
[numthreads(2, 1, 1)] void main(); // warning: 'main' is already defined, so these attributes are ignored
