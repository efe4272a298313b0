// RUN: -T cs_6_7
#include "values.hlsli"

[numthreads(8, 8, 1)]
void main() {
  /*WaveIsFirstLane*/ put(WaveIsFirstLane()); // CHECK: WaveIsFirstLane(
  /*WaveGetLaneIndex*/ put(WaveGetLaneIndex()); // CHECK: WaveGetLaneIndex(
  /*WaveGetLaneCount*/ put(WaveGetLaneCount()); // CHECK: WaveGetLaneCount(
  /*WaveActiveAnyTrue*/ put(WaveActiveAnyTrue(B)); // CHECK: WaveAnyTrue(
  /*WaveActiveAllTrue*/ put(WaveActiveAllTrue(B)); // CHECK: WaveAllTrue(
  /*WaveActiveAllEqual*/ put(WaveActiveAllEqual(F)); // CHECK: WaveActiveAllEqual(
  /*WaveActiveBallot*/ put(WaveActiveBallot(B)); // CHECK: WaveActiveBallot(
  /*WaveActiveCountBits*/ put(WaveActiveCountBits(B)); // CHECK: WaveAllBitCount(
  /*WaveActiveSum*/ put(WaveActiveSum(F)); // CHECK: i8 0, i8 0)  ; WaveActiveOp(
  /*WaveActiveProduct*/ put(WaveActiveProduct(U)); // CHECK: i8 1, i8 1)  ; WaveActiveOp(
  /*WaveActiveMin*/ put(WaveActiveMin(I)); // CHECK: i8 2, i8 0)  ; WaveActiveOp(
  /*WaveActiveMax*/ put(WaveActiveMax(U)); // CHECK: i8 3, i8 1)  ; WaveActiveOp(
  /*WaveActiveBitAnd*/ put(WaveActiveBitAnd(U)); // CHECK: i8 0)  ; WaveActiveBit(
  /*WaveActiveBitOr*/ put(WaveActiveBitOr(U)); // CHECK: i8 1)  ; WaveActiveBit(
  /*WaveActiveBitXor*/ put(WaveActiveBitXor(U)); // CHECK: i8 2)  ; WaveActiveBit(
  /*WaveReadLaneAt*/ put(WaveReadLaneAt(F, 5)); // CHECK: i32 5)  ; WaveReadLaneAt(
  /*WaveReadLaneFirst*/ put(WaveReadLaneFirst(F)); // CHECK: WaveReadLaneFirst(
  /*WavePrefixCountBits*/ put(WavePrefixCountBits(B)); // CHECK: WavePrefixBitCount(
  /*WavePrefixSum*/ put(WavePrefixSum(I)); // CHECK: i8 0, i8 0)  ; WavePrefixOp(
  /*WavePrefixProduct*/ put(WavePrefixProduct(U)); // CHECK: i8 1, i8 1)  ; WavePrefixOp(
  /*WaveMatch*/ put(WaveMatch(U)); // CHECK: WaveMatch(
  /*WaveMultiPrefixBitAnd*/ put(WaveMultiPrefixBitAnd(I, U4)); // CHECK: i8 1, i8 0)  ; WaveMultiPrefixOp(
  /*WaveMultiPrefixBitOr*/ put(WaveMultiPrefixBitOr(I, U4)); // CHECK: i8 2, i8 0)  ; WaveMultiPrefixOp(
  /*WaveMultiPrefixBitXor*/ put(WaveMultiPrefixBitXor(I, U4)); // CHECK: i8 3, i8 0)  ; WaveMultiPrefixOp(
  /*WaveMultiPrefixSum*/ put(WaveMultiPrefixSum(U, U4)); // CHECK: i8 0, i8 1)  ; WaveMultiPrefixOp(
  /*WaveMultiPrefixProduct*/ put(WaveMultiPrefixProduct(F, U4)); // CHECK: i8 4, i8 0)  ; WaveMultiPrefixOp(
  /*WaveMultiPrefixCountBits*/ put(WaveMultiPrefixCountBits(B, U4)); // CHECK: WaveMultiPrefixBitCount(
  /*QuadReadLaneAt*/ put(QuadReadLaneAt(F, 3)); // CHECK: i32 3)  ; QuadReadLaneAt(
  /*QuadReadAcrossX*/ put(QuadReadAcrossX(F)); // CHECK: i8 0)  ; QuadOp(
  /*QuadReadAcrossY*/ put(QuadReadAcrossY(F)); // CHECK: i8 1)  ; QuadOp(
  /*QuadReadAcrossDiagonal*/ put(QuadReadAcrossDiagonal(F)); // CHECK: i8 2)  ; QuadOp(
  /*QuadAny*/ put(QuadAny(B)); // CHECK: i8 0)  ; QuadVote(
  /*QuadAll*/ put(QuadAll(B)); // CHECK: i8 1)  ; QuadVote(
}
