// RUN: -T cs_6_6
// Each call has an address of its own, which follows the code of the operation.
#include "values.hlsli"

RWByteAddressBuffer bytes;

[numthreads(8, 1, 1)]
void main() {
  uint old;
  uint64_t wide = U, oldWide;
  float oldFloat;
  /*RawAdd*/ bytes.InterlockedAdd(100, U); // CHECK: i32 0, i32 100, i32 undef, i32 undef, i32
  /*RawAnd*/ bytes.InterlockedAnd(104, U); // CHECK: i32 1, i32 104, i32 undef, i32 undef, i32
  /*RawOr*/ bytes.InterlockedOr(108, U); // CHECK: i32 2, i32 108, i32 undef, i32 undef, i32
  /*RawXor*/ bytes.InterlockedXor(112, U); // CHECK: i32 3, i32 112, i32 undef, i32 undef, i32
  /*RawMin*/ bytes.InterlockedMin(116, I); // CHECK: i32 4, i32 116, i32 undef, i32 undef, i32
  /*RawMax*/ bytes.InterlockedMax(120, I); // CHECK: i32 5, i32 120, i32 undef, i32 undef, i32
  /*RawMin*/ bytes.InterlockedMin(124, U); // CHECK: i32 6, i32 124, i32 undef, i32 undef, i32
  /*RawMax*/ bytes.InterlockedMax(128, U); // CHECK: i32 7, i32 128, i32 undef, i32 undef, i32
  /*RawExchange*/ bytes.InterlockedExchange(132, U, old); // CHECK: i32 8, i32 132, i32 undef, i32 undef, i32
  /*RawCompareStore*/ bytes.InterlockedCompareStore(136, 1, 2); // CHECK: i32 136, i32 undef, i32 undef, i32 1, i32 2)
  /*RawCompareExchange*/ bytes.InterlockedCompareExchange(140, 1, 2, old); // CHECK: i32 140, i32 undef, i32 undef, i32 1, i32 2)

  /*RawAdd64*/ bytes.InterlockedAdd64(200, wide); // CHECK: i32 0, i32 200, i32 undef, i32 undef, i64
  /*RawAnd64*/ bytes.InterlockedAnd64(208, wide); // CHECK: i32 1, i32 208, i32 undef, i32 undef, i64
  /*RawOr64*/ bytes.InterlockedOr64(216, wide); // CHECK: i32 2, i32 216, i32 undef, i32 undef, i64
  /*RawXor64*/ bytes.InterlockedXor64(224, wide); // CHECK: i32 3, i32 224, i32 undef, i32 undef, i64
  /*RawMin64*/ bytes.InterlockedMin64(232, int64_t(wide)); // CHECK: i32 4, i32 232, i32 undef, i32 undef, i64
  /*RawMax64*/ bytes.InterlockedMax64(240, wide); // CHECK: i32 7, i32 240, i32 undef, i32 undef, i64
  /*RawExchange64*/ bytes.InterlockedExchange64(248, wide, oldWide); // CHECK: i32 8, i32 248, i32 undef, i32 undef, i64
  /*RawCompareStore64*/ bytes.InterlockedCompareStore64(256, 1, 2); // CHECK: i32 256, i32 undef, i32 undef, i64 1, i64 2)
  /*RawCompareExchange64*/ bytes.InterlockedCompareExchange64(264, 1, 2, oldWide); // CHECK: i32 264, i32 undef, i32 undef, i64 1, i64 2)

  /*RawExchangeFloat*/ bytes.InterlockedExchangeFloat(300, 2, oldFloat); // CHECK: i32 8, i32 300, i32 undef, i32 undef, i32 1073741824)
  /*RawCompareStoreFloat*/ bytes.InterlockedCompareStoreFloatBitwise(304, 0, 2); // CHECK: i32 304, i32 undef, i32 undef, i32 0, i32 1073741824)
  /*RawCompareExchangeFloat*/ bytes.InterlockedCompareExchangeFloatBitwise(308, 0, 2, oldFloat); // CHECK: i32 308, i32 undef, i32 undef, i32 0, i32 1073741824)
}
