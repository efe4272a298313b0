// RUN: -T cs_6_6 -D FORM=1
// RUN: -T cs_6_6 -D FORM=2
// RUN: -T cs_6_6 -D FORM=3
// RUN: -T cs_6_6 -D FORM=4
// The source has no index to mark where it chooses between elements, so the compiler does.

RWBuffer<uint> buffers[4];
uint uniformIndex;

[numthreads(4, 1, 1)] void main(uint lane : SV_GroupIndex) {
  RWBuffer<uint> chosen = buffers[0];
#if FORM == 1
  chosen = lane > 1 ? buffers[1] : buffers[2];
#elif FORM == 2
  if (lane > 1)
    chosen = buffers[uniformIndex];
#elif FORM == 3
  chosen = buffers[uniformIndex];
#endif
#if FORM == 4
  buffers[uniformIndex ? 1 : 2][lane] = 1;
#else
  chosen[lane] = 1;
#endif
}

// CHECK(1,2): , i1 true)  ; CreateHandleFromBinding
// CHECK-NOT(3,4): , i1 true)  ; CreateHandleFromBinding
