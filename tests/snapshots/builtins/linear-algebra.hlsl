// RUN: -T cs_6_10
#include "values.hlsli"

#define MATRIX(use, scope) __builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(9, 4, 4, use, scope)]]
ByteAddressBuffer source;
RWByteAddressBuffer target;
groupshared float4 tiles[2][4];

[numthreads(32, 1, 1)]
void main() {
  MATRIX(0, 1) a;
  MATRIX(1, 1) b;
  MATRIX(2, 1) c;
  /*FillMatrix*/ __builtin_LinAlg_FillMatrix(a, 2); // CHECK: @dx.op.linAlgFillMatrix.mC9M4N4U0S1.i32(i32 -2147483636, i32 2)
  /*ConvertMatrix*/ __builtin_LinAlg_CopyConvertMatrix(b, a, true); // CHECK: linAlgCopyConvertMatrix.mC9M4N4U1S1.mC9M4N4U0S1(
  /*LoadMatrix*/ __builtin_LinAlg_MatrixLoadFromDescriptor(c, target, 0, 16, 1, 128); // CHECK: i32 0, i32 16, i32 1, i32 128)  ; LinAlgMatrixLoadFromDescriptor(
  /*LoadSharedMatrix*/ __builtin_LinAlg_MatrixLoadFromMemory(a, tiles[1], 1, 4, 0); // CHECK: i32 17, i32 4, i32 0)  ; LinAlgMatrixLoadFromMemory(
  /*StoreMatrix*/ __builtin_LinAlg_MatrixStoreToDescriptor(a, target, 0, 16, 0, 128); // CHECK: LinAlgMatrixStoreToDescriptor(
  /*StoreSharedMatrix*/ __builtin_LinAlg_MatrixStoreToMemory(a, tiles[0], 0, 4, 0); // CHECK: linAlgMatrixStoreToMemory.mC9M4N4U0S1.f32(
  /*AccumulateToBuffer*/ __builtin_LinAlg_MatrixAccumulateToDescriptor(c, target, 0, 16, 0, 128); // CHECK: LinAlgMatrixAccumulateToDescriptor(
  /*AccumulateToShared*/ __builtin_LinAlg_MatrixAccumulateToMemory(c, tiles[1], 9, 0, 4, 1); // CHECK: i32 9, i32 16, i32 4, i32 1)  ; LinAlgMatrixAccumulateToMemory(
  /*MatrixLength*/ put(__builtin_LinAlg_MatrixLength(a)); // CHECK: LinAlgMatrixLength(
  /*MatrixCoordinate*/ put(__builtin_LinAlg_MatrixGetCoordinate(a, 0).y); // CHECK: call <2 x i32> @dx.op.linAlgMatrixGetCoordinate.
  float element;
  /*GetMatrixElement*/ __builtin_LinAlg_MatrixGetElement(element, a, 0); // CHECK: linAlgMatrixGetElement.f32.mC9M4N4U0S1(
  /*SetMatrixElement*/ __builtin_LinAlg_MatrixSetElement(a, a, 1, element); // CHECK: linAlgMatrixSetElement.mC9M4N4U0S1.mC9M4N4U0S1.f32(
  /*AccumulatorLayout*/ put(__builtin_LinAlg_MatrixQueryAccumulatorLayout()); // CHECK: LinAlgMatrixQueryAccumulatorLayout(
  /*MultiplyMatrices*/ __builtin_LinAlg_MatrixMatrixMultiply(c, a, b); // CHECK: LinAlgMatrixMultiply(
  /*MultiplyAccumulate*/ __builtin_LinAlg_MatrixMatrixMultiplyAccumulate(c, a, b, c); // CHECK: LinAlgMatrixMultiplyAccumulate(
  /*AccumulateMatrix*/ __builtin_LinAlg_MatrixAccumulate(c, c, b); // CHECK: LinAlgMatrixAccumulate(

  MATRIX(0, 0) weights;
  MATRIX(2, 0) gradient;
  float4 result;
  uint1 packed;
  /*LoadMatrix*/ __builtin_LinAlg_MatrixLoadFromDescriptor(weights, source, 0, 0, 2, 128); // CHECK: linAlgMatrixLoadFromDescriptor.mC9M4N4U0S0(
  /*ConvertVector*/ __builtin_LinAlg_Convert(packed, element.xxxx, 9, 21); // CHECK: linAlgConvert.v1i32.v4f32(
  /*MultiplyVector*/ __builtin_LinAlg_MatrixVectorMultiply(result, weights, true, packed, 21); // CHECK: linAlgMatVecMul.v4f32.mC9M4N4U0S0.v1i32(
  /*MultiplyAddVector*/ __builtin_LinAlg_MatrixVectorMultiplyAdd(result, weights, true, result, 9, result); // CHECK: LinAlgMatVecMulAdd(
  /*OuterProduct*/ __builtin_LinAlg_MatrixOuterProduct(gradient, result, result); // CHECK: LinAlgMatrixOuterProduct(
  /*AccumulateVector*/ __builtin_LinAlg_VectorAccumulateToDescriptor(target, 0, 64, result); // CHECK: LinAlgVectorAccumulateToDescriptor(
}
// CHECK: !dx.targetTypes
// CHECK: !{%dx.types.LinAlgMatrixC9M4N4U0S1 undef, i32 9, i32 4, i32 4, i32 0, i32 1}
