// RUN: -T rootsig_1_1 -E RS -D OTHER_CLASS_OR_SPACE
// RUN: -T rootsig_1_1 -E RS -D OTHER_STAGE
// RUN: -T rootsig_1_1 -E RS -D OWN_OFFSET

#if OTHER_CLASS_OR_SPACE
#define RS "CBV(b0), SRV(t0), CBV(b0, space = 1), StaticSampler(s0)"
#elif OTHER_STAGE
#define RS "CBV(b0, visibility = SHADER_VISIBILITY_PIXEL), CBV(b0, visibility = SHADER_VISIBILITY_HULL)"
#elif OWN_OFFSET
#define RS "DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0, offset = 0))"
#endif
