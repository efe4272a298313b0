// RUN: -T lib_6_8 -D ARRAY
// RUN: -T lib_6_8 -D SIZED
// RUN: -T lib_6_8 -D SIZED_AND_UNBOUNDED
// RUN: -T lib_6_8 -D SHARED_WITH_ITSELF
// RUN: -T lib_6_8 -D SHARED_WITH_NONE
// RUN: -T lib_6_8 -D SHARED_AND_OWN
// RUN: -T lib_6_8 -D SIGNED_GRID
// RUN: -T lib_6_8 -D TWO_GRIDS
struct S { uint a; };
#define NODE [shader("node")] [NodeLaunch("thread")]

#if ARRAY
NODE void f(NodeOutput<S> outputs[2]) {} // error(1): 'outputs' cannot be an array; several outputs are a NodeOutputArray
#elif SIZED
NODE void f([NodeArraySize(2)] NodeOutput<S> output) {} // error(2): this attribute only applies to arrays of outputs
#elif SIZED_AND_UNBOUNDED
NODE void f([NodeArraySize(2)] [UnboundedSparseNodes] NodeOutputArray<S> outputs) {} // error(3): an array of outputs with [UnboundedSparseNodes] has no size
#elif SHARED_WITH_ITSELF
NODE void f([MaxRecordsSharedWith(output)] NodeOutput<S> output) {} // error(4): [MaxRecordsSharedWith] must name another output, and not its own
#elif SHARED_WITH_NONE
NODE void f([MaxRecordsSharedWith(other)] NodeOutput<S> output) {} // error(5): [MaxRecordsSharedWith] must name another output of the node
#elif SHARED_AND_OWN
NODE void f([MaxRecords(1)] EmptyNodeOutput a, [MaxRecords(1)] [MaxRecordsSharedWith(a)] EmptyNodeOutput b) {} // error(6): an output cannot have both [MaxRecords] and [MaxRecordsSharedWith]
#elif SIGNED_GRID
struct Work { int3 grid : SV_DispatchGrid; }; // error(7): SV_DispatchGrid needs up to three 'uint' or 'uint16_t' values, not 'int3'
NODE void f(NodeOutput<Work> output) {}
#elif TWO_GRIDS
struct Work { uint a : SV_DispatchGrid; uint b : SV_DispatchGrid; }; // error(8): a record can have only one field with SV_DispatchGrid
NODE void f(NodeOutput<Work> output) {}
#endif
