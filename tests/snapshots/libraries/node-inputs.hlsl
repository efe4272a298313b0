// RUN: -T lib_6_8 -D OTHER_LAUNCH
// RUN: -T lib_6_8 -D TWO
// RUN: -T lib_6_8 -D GROUP_ID
// RUN: -T lib_6_8 -D OUT
// RUN: -T lib_6_8 -D COUNTED_ID
// RUN: -T lib_6_8 -D COUNTED
// RUN: -T lib_6_8 -D TRACKED
struct S { uint a; };
struct [NodeTrackRWInputSharing] Tracked { uint a; };
#define NODE(launch) [shader("node")] [NodeLaunch(#launch)] [numthreads(1, 1, 1)]

#if OTHER_LAUNCH
NODE(thread) void f(GroupNodeInputRecords<S> inputs) {} // error(1): a thread node cannot take 'GroupNodeInputRecords<S>'
#elif TWO
NODE(thread) void f(ThreadNodeInputRecord<S> a, ThreadNodeInputRecord<S> b) {} // error(2): a node can have only one input
#elif GROUP_ID
NODE(coalescing) void f(uint3 group : SV_GroupID) {} // error(3): a coalescing node has no input 'SV_GroupID'
#elif OUT
NODE(coalescing) void f(out uint index : SV_GroupIndex) { index = 0; } // error(4): a node cannot have an 'out' parameter
#elif COUNTED_ID
NODE(coalescing) void f([MaxRecords(2)] uint index : SV_GroupIndex) {} // error(5): this attribute only applies to inputs and outputs
#elif COUNTED
NODE(thread) void f([MaxRecords(2)] ThreadNodeInputRecord<S> input) {} // error(6): this attribute only applies to outputs, and the input of a coalescing node
#elif TRACKED
NODE(thread) void f(ThreadNodeInputRecord<Tracked> input) {} // error(7): a record with [NodeTrackRWInputSharing] can only be a RWDispatchNodeInputRecord
#endif
