; The ways in which DXC describes variables that it has taken apart. Each line of the "source" says what it does.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

@shared.1 = addrspace(3) global [2 x i32] undef
@shared.0.1 = addrspace(3) global [2 x float] undef
@dx.nothing.a = internal constant [1 x i32] zeroinitializer

define void @main() {
  %ys = alloca [2 x float]
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0), !dbg !101
  call void @llvm.dbg.value(metadata i32 %id, i64 0, metadata !50, metadata !60), !dbg !101
  call void @llvm.dbg.value(metadata i32 -1, i64 0, metadata !53, metadata !60), !dbg !101

  %f = uitofp i32 %id to float, !dbg !102
  call void @llvm.dbg.value(metadata float %f, i64 0, metadata !51, metadata !61), !dbg !102

  %n1 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !103
  call void @llvm.dbg.value(metadata <2 x float> <float 0.5, float 0.25>, i64 0, metadata !51, metadata !62), !dbg !102
  call void @llvm.dbg.value(metadata i32 245, i64 0, metadata !51, metadata !63), !dbg !102

  %n2 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !104
  call void @llvm.dbg.value(metadata float undef, i64 0, metadata !51, metadata !61), !dbg !102

  %y = getelementptr [2 x float], [2 x float]* %ys, i32 0, i32 1, !dbg !105
  call void @llvm.dbg.declare(metadata [2 x float]* %ys, metadata !52, metadata !61), !dbg !105, !dx.dbg.varlayout !{i32 32, i32 96, i32 2}
  store float 7.0, float* %y, !dbg !105

  %bits = getelementptr [2 x i32], [2 x i32] addrspace(3)* @shared.1, i32 0, i32 %id, !dbg !106
  store i32 9, i32 addrspace(3)* %bits, !dbg !106
  store float 3.0, float addrspace(3)* getelementptr ([2 x float], [2 x float] addrspace(3)* @shared.0.1, i32 0, i32 0), !dbg !106

  call void @llvm.dbg.value(metadata half 0xH2E66, i64 0, metadata !54, metadata !60), !dbg !109
  %odd = icmp eq i32 %id, 1, !dbg !110
  call void @llvm.dbg.value(metadata i1 %odd, i64 0, metadata !55, metadata !60), !dbg !110
  call void @llvm.dbg.value(metadata i32 0, i64 0, metadata !56, metadata !60), !dbg !109
  ret void, !dbg !108
}

declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone
declare void @llvm.dbg.declare(metadata, metadata, metadata) nounwind readnone
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) nounwind readnone

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!dx.source.contents = !{!3}
!dx.version = !{!4}
!dx.valver = !{!5}
!dx.shaderModel = !{!6}
!dx.entryPoints = !{!7}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: 1, subprograms: !{!10, !11}, globals: !{!40, !41, !42, !43})
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!".\5Ca.hlsl", !"\EF\BB\BFstart\0D\0A  one piece \0D\0Avector and bit-fields\0Alose a piece\0Aarray\0Agroupshared\0Acall\0Aend\0Acallee\1B[1m\0Abody"}
!4 = !{i32 1, i32 0}
!5 = !{i32 1, i32 8}
!6 = !{!"cs", i32 6, i32 0}
!7 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 2, i32 1, i32 1}}}

!10 = !DISubprogram(name: "main", scope: !1, file: !1, line: 1, isLocal: false, isDefinition: true, isOptimized: false, function: void ()* @main)
!11 = !DISubprogram(name: "f", scope: !1, file: !1, line: 9, isLocal: false, isDefinition: true, isOptimized: false)

!20 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!21 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!22 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!23 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 2>", size: 64, elements: !{!24, !25})
!24 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !20, size: 32)
!25 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !20, size: 32, offset: 32)
!26 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 96, elements: !{!27, !28, !29})
!27 = !DIDerivedType(tag: DW_TAG_member, name: "p", baseType: !23, size: 64)
!28 = !DIDerivedType(tag: DW_TAG_member, name: "low", baseType: !21, size: 3, offset: 64)
!29 = !DIDerivedType(tag: DW_TAG_member, name: "high", baseType: !22, size: 5, offset: 67)
!30 = !DICompositeType(tag: DW_TAG_array_type, baseType: !26, size: 192, elements: !{!31})
!31 = !DISubrange(count: 2)
!32 = !DIDerivedType(tag: DW_TAG_member, name: ".1", baseType: !30, size: 64, offset: 128)
!33 = !DIBasicType(name: "min16float", size: 16, encoding: DW_ATE_float)
!34 = !DIBasicType(name: "bool", size: 32, encoding: DW_ATE_boolean)

!40 = !DIGlobalVariable(name: "shared", scope: !0, file: !1, line: 20, type: !30, isLocal: false, isDefinition: true)
!41 = !DIGlobalVariable(name: "shared.1", scope: !0, file: !1, line: 20, type: !32, isLocal: false, isDefinition: true, variable: [2 x i32] addrspace(3)* @shared.1)
!42 = !DIGlobalVariable(name: "shared.0.1", scope: !0, file: !1, line: 20, type: !32, isLocal: false, isDefinition: true, variable: [2 x float] addrspace(3)* @shared.0.1)
!43 = !DIGlobalVariable(name: "count", scope: !0, file: !1, line: 21, type: !22, isLocal: true, isDefinition: true)

!50 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "id", arg: 1, scope: !10, file: !1, line: 1, type: !21)
!51 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "s", scope: !10, file: !1, line: 2, type: !26)
!52 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "list", scope: !10, file: !1, line: 5, type: !30)
!53 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "global.count", arg: 0, scope: !10, file: !1, line: 21, type: !22)
!54 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "h", arg: 1, scope: !11, file: !1, line: 9, type: !33)
!55 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "odd", scope: !11, file: !1, line: 10, type: !34)
!56 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "global.count", arg: 0, scope: !11, file: !1, line: 21, type: !22)

!60 = !DIExpression()
!61 = !DIExpression(DW_OP_bit_piece, 32, 32)
!62 = !DIExpression(DW_OP_bit_piece, 0, 64)
!63 = !DIExpression(DW_OP_bit_piece, 64, 32)

!101 = !DILocation(line: 1, scope: !10)
!102 = !DILocation(line: 2, scope: !10)
!103 = !DILocation(line: 3, scope: !10)
!104 = !DILocation(line: 4, scope: !10)
!105 = !DILocation(line: 5, scope: !10)
!106 = !DILocation(line: 6, scope: !10)
!107 = distinct !DILocation(line: 7, scope: !10)
!108 = !DILocation(line: 8, scope: !10)
!109 = !DILocation(line: 9, scope: !11, inlinedAt: !107)
!110 = !DILocation(line: 10, scope: !11, inlinedAt: !107)
