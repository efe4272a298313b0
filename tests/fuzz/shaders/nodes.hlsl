// -T lib_6_8
// -T lib_6_8 -Zi -Qembed_debug -Qstrip_reflect

struct Work { uint2 grid : SV_DispatchGrid; float value; };
struct [NodeTrackRWInputSharing] Shared { uint count; };

[Shader("node")] [NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(4, 4, 1)] [numthreads(4, 1, 1)] [NodeIsProgramEntry]
void spread(DispatchNodeInputRecord<Work> input, [MaxRecords(4)] [NodeID("gather")] NodeOutput<Work> output,
            [MaxRecordsSharedWith(output)] [NodeArraySize(2)] EmptyNodeOutputArray signals) {
  ThreadNodeOutputRecords<Work> record = output.GetThreadNodeOutputRecords(1);
  record.Get().value = input.Get().value;
  Barrier(record, 0);
  record.OutputComplete();
  signals[1].GroupIncrementOutputCount(1);
}

[Shader("node")] [NodeLaunch("coalescing")] [numthreads(2, 1, 1)]
void gather([MaxRecords(8)] RWGroupNodeInputRecords<Work> input) { input[0].value = input.Count(); }

[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(2, 1, 1)] [numthreads(1, 1, 1)]
void share(globallycoherent RWDispatchNodeInputRecord<Shared> input) {
  input.Get().count = input.FinishedCrossGroupSharing();
}

[Shader("node")] [NodeLaunch("thread")] [NodeMaxRecursionDepth(2)]
void again([MaxRecords(1)] EmptyNodeOutput again) { again.ThreadIncrementOutputCount(GetRemainingRecursionLevels()); }
