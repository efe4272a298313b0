target datalayout = "e-p:32:32"
target triple = "dxil-ms-dx"

%0 = type { i32 }
%"class.Holder<float, 2>" = type { %inner, [2 x <2 x float>], %0 }
%inner = type <{ i8, %hidden*, {} }>
%hidden = type opaque

@0 = private unnamed_addr constant [3 x i8] c"a\22\00", align 1
@"\01?shared@@3PAMA" = external addrspace(3) global [4 x float], align 4
@holder = internal global %"class.Holder<float, 2>" zeroinitializer
@floats = weak_odr hidden constant [4 x float] [float 1.500000e+00, float 0x3FB99999A0000000, float 0xFFF0000000000000, float 0x7FF4000000000000], section "tables"
@mixed = linkonce dllexport thread_local externally_initialized global { half, double, i64, i1, i24 } { half 0xH3C00, double -0.000000e+00, i64 -9223372036854775808, i1 true, i24 -1 }
@packed = common global <{ i8, <2 x i16> }> <{ i8 1, <2 x i16> <i16 2, i16 undef> }>
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 65535, void ()* @start, i8* null }]
@expressions = global i32 select (i1 icmp ult (i32 ptrtoint (i32* @expressions to i32), i32 4), i32 add nuw (i32 ptrtoint (i32* @expressions to i32), i32 1), i32 0)

; Function Attrs: noinline nounwind
define internal fastcc zeroext i32 @compute(i32 %a, float, <4 x float>* noalias align 16 dereferenceable(16) %"the vector") unnamed_addr #0 align 8 {
entry:
  %1 = add nuw nsw i32 %a, -1, !dbg !12
  %2 = udiv exact i32 %1, 2, !dbg !12, !dx.precise !13
  %3 = fmul fast float %0, 2.000000e+00
  %4 = fdiv nnan arcp float %3, %0
  %5 = fcmp fast une float %4, 0.000000e+00
  %6 = select i1 %5, i32 %2, i32 %a
  %7 = load <4 x float>, <4 x float>* %"the vector", align 16
  %8 = insertelement <4 x float> %7, float %4, i32 %6
  %9 = shufflevector <4 x float> %8, <4 x float> undef, <2 x i32> <i32 3, i32 0>
  %10 = extractelement <2 x float> %9, i64 1
  %11 = insertvalue { i32, [2 x float] } undef, float %10, 1, 0
  %12 = extractvalue { i32, [2 x float] } %11, 1, !user.note !13
  call void @llvm.dbg.value(metadata i32 %late, i64 0, metadata !14, metadata !15), !dbg !12
  call void @llvm.dbg.value(metadata i32 7, i64 0, metadata !14, metadata !15)
  switch i32 %6, label %13 [
    i32 0, label %loop
    i32 -5, label %13
  ]

loop:                                             ; preds = %loop, %entry
  %i = phi i32 [ 0, %entry ], [ %late, %loop ]
  %late = add i32 %i, 1
  %done = icmp sge i32 %late, 10
  br i1 %done, label %13, label %loop, !llvm.loop !16

; <label>:13                                      ; preds = %loop, %entry, %entry
  %14 = fptosi float %10 to i32
  ret i32 %14
                                                  ; No predecessors!
  unreachable
}

define void @start() {
  %1 = alloca [2 x i32], align 4
  %2 = alloca float, i64 3
  %3 = getelementptr inbounds [2 x i32], [2 x i32]* %1, i32 0, i32 1
  store volatile i32 1, i32* %3, align 4
  store atomic i32 2, i32* %3 release, align 4
  %4 = load atomic i32, i32* %3 singlethread acquire, align 4
  %5 = atomicrmw umax i32* %3, i32 %4 seq_cst
  %6 = cmpxchg weak volatile i32* %3, i32 %5, i32 0 acq_rel monotonic
  fence seq_cst
  store float 1.000000e+00, float addrspace(3)* getelementptr inbounds ([4 x float], [4 x float] addrspace(3)* @"\01?shared@@3PAMA", i32 0, i32 2)
  %7 = tail call fastcc zeroext i32 @compute(i32 %4, float undef, <4 x float>* noalias null) #2
  call cc64 void (i32, ...) @log(i32 %7, double 1.000000e+300)
  call void bitcast (void ()* @start to void (i32)*)(i32 1)
  ret void
}

declare cc64 void @log(i32, ...)

; Function Attrs: nounwind readnone
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #1

attributes #0 = { noinline nounwind "fp32-denorm-mode"="ftz" "waveops-include-helper-lanes" }
attributes #1 = { nounwind readnone }
attributes #2 = { alignstack=8 }

!llvm.dbg.cu = !{!0}
!all.sorts = !{!9, !11}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "a \22b\22", isOptimized: false, runtimeVersion: 0, emissionKind: 1, subprograms: !2)
!1 = !DIFile(filename: "a\5Cb.hlsl", directory: "")
!2 = !{!3}
!3 = !DISubprogram(name: "compute", scope: !1, file: !1, line: 3, type: !4, isLocal: false, isDefinition: true, flags: DIFlagPublic | DIFlagPrototyped | 1048576, isOptimized: false, function: i32 (i32, float, <4 x float>*)* @compute)
!4 = !DISubroutineType(types: !5)
!5 = !{null, !6, !7, !8}
!6 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!7 = !DISubrange(count: -1, lowerBound: -2)
!8 = !DIEnumerator(name: "Low", value: -9223372036854775808)
!9 = !{!"text\0A", i32 -1, float 5.000000e-01, null, !10, i32* @expressions}
!10 = !{}
!11 = !GenericDINode(tag: 3, header: "h", operands: {!10, null})
!12 = !DILocation(line: 4, column: 9, scope: !3)
!13 = !{i32 1}
!14 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "a", arg: 1, scope: !3, file: !1, line: 3, type: !6)
!15 = !DIExpression(DW_OP_bit_piece, 6, 34)
!16 = distinct !{!16}
