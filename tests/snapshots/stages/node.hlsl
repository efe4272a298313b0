// RUN: -T lib_6_8
// SHOW: interface
struct Work { uint3 grid : SV_DispatchGrid; uint item; };
struct Item { uint value; };
RWStructuredBuffer<uint> results : register(u0);

[shader("node")] [NodeIsProgramEntry] [NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(16, 1, 1)] [numthreads(4, 1, 1)]
void spread(DispatchNodeInputRecord<Work> input, [MaxRecords(4)] [NodeID("leaf")] NodeOutput<Item> items) {
  ThreadNodeOutputRecords<Item> records = items.GetThreadNodeOutputRecords(1);
  records.Get().value = input.Get().item;
  records.OutputComplete();
}

[shader("node")] [NodeLaunch("thread")]
void leaf(ThreadNodeInputRecord<Item> input) { results[0] = input.Get().value; }

[shader("node")] [NodeLaunch("coalescing")] [numthreads(8, 1, 1)]
void gather([MaxRecords(8)] GroupNodeInputRecords<Item> inputs) { results[1] = inputs.Count(); }

// CHECK: !{i32 16, i32 1, i32 1}

//=== -T lib_6_8
// Buffer Definitions:
// Resource bind info for results
// {
//   uint $Element;                                    ; Offset:    0 Size:     4
// }
// Resource Bindings:
// results                               UAV  struct         r/w      U0             u0     1
// define void @spread()
// define void @leaf()
// define void @gather()
