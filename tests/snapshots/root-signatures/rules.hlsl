// RUN: -T rootsig_1_1 -E RS -D OVERLAP
// RUN: -T rootsig_1_1 -E RS -D OVERLAP_OF_SAMPLERS
// RUN: -T rootsig_1_1 -E RS -D MIXED
// RUN: -T rootsig_1_1 -E RS -D EMPTY_RANGE
// RUN: -T rootsig_1_1 -E RS -D AFTER_UNBOUNDED
// RUN: -T rootsig_1_1 -E RS -D LAST_REGISTER
// RUN: -T rootsig_1_1 -E RS -D LAST_OFFSET
// RUN: -T rootsig_1_1 -E RS -D DATA_OF_SAMPLERS
// RUN: -T rootsig_1_1 -E RS -D STATIC_AND_VOLATILE
// RUN: -T rootsig_1_1 -E RS -D TWO_DATA_FLAGS
// RUN: -T rootsig_1_1 -E RS -D RESERVED_SPACE
// RUN: -T rootsig_1_1 -E RS -D BIAS
// RUN: -T rootsig_1_1 -E RS -D ANISOTROPY
// RUN: -T rootsig_1_1 -E RS -D NO_COMPARISON

#if OVERLAP
#define RS "SRV(t5, visibility = SHADER_VISIBILITY_PIXEL), DescriptorTable(SRV(t2, numDescriptors = 4))" // error(1): root signature error: root parameter 0 binds t5, as does root parameter 1
#elif OVERLAP_OF_SAMPLERS
#define RS "DescriptorTable(Sampler(s1, space = 2)), StaticSampler(s1, space = 2)" // error(2): root signature error: static sampler 0 binds s1 in space 2, as does root parameter 0
#elif MIXED
#define RS "DescriptorTable(SRV(t0), Sampler(s0))" // error(3): root signature error: root parameter 0 mixes samplers with other descriptors
#elif EMPTY_RANGE
#define RS "DescriptorTable(SRV(t0, numDescriptors = 0))" // error(4): root signature error: root parameter 0 has a range of no descriptors
#elif AFTER_UNBOUNDED
#define RS "DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0))" // error(5): root signature error: root parameter 0 appends a range after one that is unbounded or ends the table
#elif LAST_REGISTER
#define RS "DescriptorTable(SRV(t4294967295, numDescriptors = 2))" // error(6): root signature error: root parameter 0 has a range whose registers do not fit in 32 bits
#elif LAST_OFFSET
#define RS "DescriptorTable(SRV(t0, numDescriptors = 3, offset = 4294967294))" // error(7): root signature error: root parameter 0 has a range whose offsets do not fit in 32 bits
#elif DATA_OF_SAMPLERS
#define RS "DescriptorTable(Sampler(s0, flags = DATA_STATIC))" // error(8): root signature error: root parameter 0 has a DATA flag on samplers
#elif STATIC_AND_VOLATILE
#define RS "DescriptorTable(SRV(t0, flags = DATA_STATIC | DESCRIPTORS_VOLATILE))" // error(9): root signature error: root parameter 0 has both DESCRIPTORS_VOLATILE and DATA_STATIC on a range
#elif TWO_DATA_FLAGS
#define RS "CBV(b0, flags = DATA_STATIC | DATA_VOLATILE)" // error(10): root signature error: root parameter 0 has more than one DATA flag on a descriptor
#elif RESERVED_SPACE
#define RS "CBV(b0, space = 4294967280)" // error(11): root signature error: root parameter 0 uses a register space that the system reserves
#elif BIAS
#define RS "StaticSampler(s0, mipLODBias = 16)" // error(12): root signature error: static sampler 0 has a mipLODBias outside -16 to 15.99
#elif ANISOTROPY
#define RS "StaticSampler(s0, maxAnisotropy = 17)" // error(13): root signature error: static sampler 0 has a maxAnisotropy above 16
#elif NO_COMPARISON
#define RS "StaticSampler(s0, filter = FILTER_COMPARISON_ANISOTROPIC, comparisonFunc = COMPARISON_NONE)" // error(14): root signature error: static sampler 0 has a comparison filter and no comparison function
#endif
