// RUN: -T cs_6_6
#include "values.hlsli"

Buffer<float> typed;
RWByteAddressBuffer bytes;
RWStructuredBuffer<float3> growing, shrinking;
AppendStructuredBuffer<float> appended;
ConsumeStructuredBuffer<float> consumed;

[numthreads(1, 1, 1)]
void main() {
  uint count, stride, status;
  /*BufferSize*/ typed.GetDimensions(count); put(count); // CHECK: GetDimensions(
  /*StructuredSize*/ growing.GetDimensions(count, stride); put(uint2(count, stride)); // CHECK: i32 12, i32 undef, i32 undef, i8 3,
  /*ElementAt*/ put(growing[1].y); // CHECK: i32 1, i32 4, i8 1, i32 4)  ; RawBufferLoad(
  /*LoadElement*/ put(growing.Load(2, status)); // CHECK: i32 2, i32 0, i8 7, i32 4)  ; RawBufferLoad(
  /*CheckAccessFullyMapped*/ put(CheckAccessFullyMapped(status)); // CHECK: CheckAccessFullyMapped(
  /*IncrementCounter*/ put(growing.IncrementCounter()); // CHECK: i8 1)  ; BufferUpdateCounter(
  /*DecrementCounter*/ put(shrinking.DecrementCounter()); // CHECK: i8 -1)  ; BufferUpdateCounter(
  /*AppendElement*/ appended.Append(F); // CHECK: i8 1)  ; BufferUpdateCounter(
  /*ConsumeElement*/ put(consumed.Consume()); // CHECK: i8 -1)  ; BufferUpdateCounter(
  /*RawLoad*/ put(bytes.Load(4)); // CHECK: i32 4, i32 undef, i8 1, i32 4)  ; RawBufferLoad(
  /*RawLoad2*/ put(bytes.Load2(8)); // CHECK: i32 8, i32 undef, i8 3, i32 4)  ; RawBufferLoad(
  /*RawLoad3*/ put(bytes.Load3(16)); // CHECK: i32 16, i32 undef, i8 7, i32 4)  ; RawBufferLoad(
  /*RawLoad4*/ put(bytes.Load4(32)); // CHECK: i32 32, i32 undef, i8 15, i32 4)  ; RawBufferLoad(
  /*RawStore*/ bytes.Store(4, 1); // CHECK: i32 4, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1,
  /*RawStore2*/ bytes.Store2(8, 2); // CHECK: i32 8, i32 undef, i32 2, i32 2, i32 undef, i32 undef, i8 3,
  /*RawStore3*/ bytes.Store3(16, 3); // CHECK: i32 16, i32 undef, i32 3, i32 3, i32 3, i32 undef, i8 7,
  /*RawStore4*/ bytes.Store4(32, 4); // CHECK: i32 32, i32 undef, i32 4, i32 4, i32 4, i32 4, i8 15,
}
