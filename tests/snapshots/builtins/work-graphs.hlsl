// RUN: -T lib_6_8
#include "values.hlsli"

struct Record { uint value; };
struct [NodeTrackRWInputSharing] Shared { uint value; };

[shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(1, 1, 1)] [numthreads(1, 1, 1)]
void broadcast(RWDispatchNodeInputRecord<Shared> input, [NodeArraySize(4)] NodeOutputArray<Record> outputs,
               EmptyNodeOutput empty) {
  /*RecordGet*/ put(input.Get().value); // CHECK: GetNodeRecordPtr(
  /*BarrierByRecord*/ Barrier(input, DEVICE_SCOPE); // CHECK: i32 4)  ; BarrierByNodeRecordHandle(
  /*FinishedCrossGroupSharing*/ put(input.FinishedCrossGroupSharing()); // CHECK: FinishedCrossGroupSharing(
  /*NodeAt*/ put(outputs[3].IsValid()); // CHECK: i32 3)  ; IndexNodeHandle(
  /*NodeIsValid*/ put(empty.IsValid()); // CHECK: NodeOutputIsValid(
  /*GetThreadNodeOutputRecords*/ ThreadNodeOutputRecords<Record> own = outputs[0].GetThreadNodeOutputRecords(1); // CHECK: i32 1, i1 true)  ; AllocateNodeOutputRecords(
  /*GetGroupNodeOutputRecords*/ GroupNodeOutputRecords<Record> common = outputs[1].GetGroupNodeOutputRecords(2); // CHECK: i32 2, i1 false)  ; AllocateNodeOutputRecords(
  /*RecordsGet*/ own.Get().value = U; // CHECK: i32 0)  ; GetNodeRecordPtr(
  /*RecordAt*/ common[1].value = U; // CHECK: i32 1)  ; GetNodeRecordPtr(
  /*OutputComplete*/ own.OutputComplete(); common.OutputComplete(); // CHECK: OutputComplete(
  /*ThreadIncrementOutputCount*/ empty.ThreadIncrementOutputCount(3); // CHECK: i32 3, i1 true)  ; IncrementOutputCount(
  /*GroupIncrementOutputCount*/ empty.GroupIncrementOutputCount(4); // CHECK: i32 4, i1 false)  ; IncrementOutputCount(
}

[shader("node")] [NodeLaunch("coalescing")] [NodeMaxRecursionDepth(2)] [numthreads(1, 1, 1)]
void coalesce([MaxRecords(8)] GroupNodeInputRecords<Record> inputs) {
  /*InputCount*/ put(inputs.Count()); // CHECK: GetInputRecordCount(
  /*GetRemainingRecursionLevels*/ put(GetRemainingRecursionLevels()); // CHECK: GetRemainingRecursionLevels(
}
