// RUN: -T lib_6_7 -D OLD_MODEL
// RUN: -T lib_6_8 -D RESULT
// RUN: -T lib_6_8 -D DEEP
// RUN: -T lib_6_8 -D THREAD_WITH_GRID
// RUN: -T lib_6_8 -D THREAD_WITH_GROUP
// RUN: -T lib_6_8 -D NO_THREADS
// RUN: -T lib_6_8 -D NO_GRID
// RUN: -T lib_6_8 -D EMPTY_GRID
// RUN: -T lib_6_8 -D NO_GRID_IN_RECORD
struct S { uint a; };

[shader("node")]

#if OLD_MODEL
[NodeLaunch("thread")] void f() {} // error(1): node shaders need shader model 6.8 or later
#elif RESULT
[NodeLaunch("thread")] int f() { return 0; } // error(2): node shaders must return 'void'
#elif DEEP
[NodeLaunch("thread")] [NodeMaxRecursionDepth(33)] void f() {} // error(3): a node's recursion can be at most 32 deep
#elif THREAD_WITH_GRID
[NodeLaunch("thread")] [NodeDispatchGrid(1, 1, 1)] void f() {} // error(4): a thread node has no dispatch grid
#elif THREAD_WITH_GROUP
[NodeLaunch("thread")] [numthreads(2, 1, 1)] void f() {} // error(5): a thread node can only have [numthreads(1, 1, 1)]
#elif NO_THREADS
[NodeLaunch("coalescing")] void f() {} // error(6): a coalescing node needs the attribute [numthreads]
#elif NO_GRID
[numthreads(1, 1, 1)] void f() {} // error(7): a broadcasting node needs either [NodeDispatchGrid] or [NodeMaxDispatchGrid]
#elif EMPTY_GRID
[numthreads(1, 1, 1)] [NodeDispatchGrid(1, 0, 1)] void f() {} // error(8): a dispatch grid needs 1 to 65535 groups a side, and at most 16777215 in all
#elif NO_GRID_IN_RECORD
[numthreads(1, 1, 1)] [NodeMaxDispatchGrid(1, 1, 1)] void f(DispatchNodeInputRecord<S> input) {} // error(9): with [NodeMaxDispatchGrid], the input record needs a field with SV_DispatchGrid
#endif
