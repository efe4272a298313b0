// RUN: -T cs_6_0 -Zpr -Zpc // error: -Zpr and -Zpc cannot be used together
// RUN: -T cs_6_0 -Gfa -Gfp // error: -Gfa and -Gfp cannot be used together
// RUN: -T cs_6_0 -pack-prefix-stable -pack-optimized // error: -pack-prefix-stable and -pack-optimized cannot be used together
// RUN: -T cs_6_0 -Gec -HV 2018 // error: -Gec needs -HV 2016
// RUN: -T cs_6_0 -enable-16bit-types // error: -enable-16bit-types needs shader model 6.2 and HLSL 2018, or later
// RUN: -T cs_6_0 -denorm ftz // error: -denorm needs shader model 6.2 or later
// RUN: -T lib_6_5 -enable-payload-qualifiers // error: -enable-payload-qualifiers needs shader model 6.6 or later
// RUN: -T cs_6_0 -link -spirv // error: -link makes DXIL of DXIL, and cannot take -spirv, -rootsig-define or a root signature's profile
// RUN: -T cs_6_0 -exports f // error: -exports, -export-shaders-only and -default-linkage need a library profile
// RUN: -T rootsig_1_1 -Fc out.txt // error: a root signature has no listing for -Fc
// RUN: -T cs_6_0 -Vn name // error: -Vn needs -Fh
// RUN: -T cs_6_0 -Zi -Zs // error: -Zi and -Zs cannot be used together
// RUN: -T cs_6_0 -Zi -Zsb -Zss // error: -Zsb and -Zss cannot be used together
// RUN: -T cs_6_0 -Zs -Qsource_in_debug_module // error: -Qsource_in_debug_module and -Zs cannot be used together
// RUN: -T cs_6_0 -Zs -Qembed_debug // error: -Qembed_debug needs -Zi
// RUN: -T cs_6_0 -Zss // error: -Zss needs -Zi or -Zs
// RUN: -dumpbin -Zi // error: -Zi and -Zs need source, which -dumpbin does not read
// RUN: -T cs_6_0 -Qstrip_priv -setprivate data // error: only one of -Qpdb_in_private, -Qstrip_priv and -setprivate can be used
// RUN: -T cs_6_0 -Qstrip_rootsignature -setrootsignature root // error: -Qstrip_rootsignature and -setrootsignature cannot be used together
// RUN: -dumpbin -extractrootsignature // error: -extractrootsignature needs -Fo
