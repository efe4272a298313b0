// RUN: -T cs_6_6
#include "values.hlsli"

groupshared uint count;
groupshared int level;
groupshared float weight;
groupshared uint64_t wide;

[numthreads(8, 1, 1)]
void main() {
  uint old;
  uint64_t oldWide;
  float oldWeight;
  /*AtomicAdd*/ InterlockedAdd(count, U); // CHECK: atomicrmw add
  /*AtomicAnd*/ InterlockedAnd(count, U); // CHECK: atomicrmw and
  /*AtomicOr*/ InterlockedOr(count, U); // CHECK: atomicrmw or
  /*AtomicXor*/ InterlockedXor(count, U); // CHECK: atomicrmw xor
  /*AtomicMin*/ InterlockedMin(count, U); // CHECK: atomicrmw umin
  /*AtomicMin*/ InterlockedMin(level, I); // CHECK: atomicrmw min
  /*AtomicMax*/ InterlockedMax(count, U); // CHECK: atomicrmw umax
  /*AtomicMax*/ InterlockedMax(level, I); // CHECK: atomicrmw max
  /*AtomicExchange*/ InterlockedExchange(count, U, old); // CHECK: atomicrmw xchg
  /*AtomicExchange*/ InterlockedExchange(weight, F, oldWeight); // CHECK: atomicrmw xchg
  /*AtomicCompareStore*/ InterlockedCompareStore(count, U, U); // CHECK: cmpxchg
  /*AtomicCompareExchange*/ InterlockedCompareExchange(count, U, U, old); // CHECK: cmpxchg
  /*AtomicCompareStoreFloat*/ InterlockedCompareStoreFloatBitwise(weight, F, F); // CHECK: cmpxchg
  /*AtomicCompareExchangeFloat*/ InterlockedCompareExchangeFloatBitwise(weight, F, F, oldWeight); // CHECK: cmpxchg

  /*AtomicAdd*/ InterlockedAdd(wide, U); // CHECK: atomicrmw add i64
  /*AtomicAnd*/ InterlockedAnd(wide, U); // CHECK: atomicrmw and i64
  /*AtomicOr*/ InterlockedOr(wide, U); // CHECK: atomicrmw or i64
  /*AtomicXor*/ InterlockedXor(wide, U); // CHECK: atomicrmw xor i64
  /*AtomicMin*/ InterlockedMin(wide, get<uint64_t>()); // CHECK: atomicrmw umin i64
  /*AtomicMax*/ InterlockedMax(wide, get<uint64_t>()); // CHECK: atomicrmw umax i64
  /*AtomicExchange*/ InterlockedExchange(wide, get<uint64_t>(), oldWide); // CHECK: atomicrmw xchg i64
  /*AtomicCompareStore*/ InterlockedCompareStore(wide, U, U); // CHECK: cmpxchg i64
  /*AtomicCompareExchange*/ InterlockedCompareExchange(wide, U, U, oldWide); // CHECK: cmpxchg i64
}
