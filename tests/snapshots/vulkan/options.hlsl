// RUN: -spirv -T cs_6_0 -Fd out.pdb // error: -Fd is not supported with -spirv
// RUN: -spirv -T rootsig_1_1 // error: a root signature's profile is not supported with -spirv
// RUN: -spirv -T cs_6_6 -fspv-use-descriptor-heap // error: -fspv-use-descriptor-heap is not supported with -spirv
// RUN: -spirv -T cs_6_0 -fvk-use-gl-layout -fvk-use-dx-layout // error: only one of -fvk-use-gl-layout, -fvk-use-dx-layout and -fvk-use-scalar-layout can be used
// RUN: -spirv -T cs_6_0 -fvk-t-shift 1 0 -fvk-bind-register t0 0 1 0 // error: -fvk-bind-register cannot be used together with a shift
// RUN: -spirv -T cs_6_0 -fspv-target-env=vulkan2.0 // error: invalid value 'vulkan2.0' for -fspv-target-env. vulkan1.0 (default) to vulkan1.3, vulkan1.1spirv1.4 or universal1.5
// RUN: -spirv -T cs_6_0 -fspv-debug=all // error: invalid value 'all' for -fspv-debug. file, source, line, tool, vulkan or vulkan-with-source
// RUN: -spirv -T cs_6_0 -fspv-max-id 2 // error: the module needs 5 ids, and -fspv-max-id allows 2
[numthreads(1, 1, 1)] void main() {}
