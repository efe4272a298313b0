// RUN: -T cs_6_6 -enable-16bit-types
#include "values.hlsli"

[numthreads(1, 1, 1)]
void main() {
  uint low, high;
  /*AsDouble*/ put(asdouble(U, U)); // CHECK: MakeDouble(
  /*AsFloat*/ put(asfloat(U + 1) + 1); // CHECK: bitcast i32
  /*AsFloat16*/ put(asfloat16(uint16_t(U)) + 1); // CHECK: bitcast i16
  /*AsInt*/ put(asint(F + 1) >> 1); // CHECK: ashr i32
  /*AsInt16*/ put(asint16(half(F)) / int16_t(3)); // CHECK: sdiv i16
  /*AsUInt*/ put(asuint(F + 1) >> 1); // CHECK: lshr i32
  /*SplitDouble*/ asuint(get<double>(), low, high); put(low + high); // CHECK: SplitDouble(
  /*AsUInt16*/ put(asuint16(half(F)) / uint16_t(3)); // CHECK: udiv i16
  /*CountBits*/ put(countbits(U)); // CHECK: Countbits(
  /*FirstBitHigh*/ put(firstbithigh(U)); // CHECK: FirstbitHi(
  /*FirstBitHigh*/ put(firstbithigh(I)); // CHECK: FirstbitSHi(
  /*FirstBitLow*/ put(firstbitlow(U)); // CHECK: FirstbitLo(
  /*ReverseBits*/ put(reversebits(U)); // CHECK: Bfrev(
  /*F16ToF32*/ put(f16tof32(U)); // CHECK: LegacyF16ToF32(
  /*F32ToF16*/ put(f32tof16(F)); // CHECK: LegacyF32ToF16(
  /*AddUInt64*/ put(AddUint64(U2, U2)); // CHECK: UAddc(
  /*ColorToUByte4*/ put(D3DCOLORtoUBYTE4(F4)); // CHECK: 0x406FE01000000000
  /*Msad4*/ put(msad4(U, U2, U4)); // CHECK: Msad(
  /*Dot2Add*/ put(dot2add(get<half2>(), get<half2>(), F)); // CHECK: Dot2AddHalf(
  /*Dot4AddI8*/ put(dot4add_i8packed(U, U, I)); // CHECK: Dot4AddI8Packed(
  /*Dot4AddU8*/ put(dot4add_u8packed(U, U, U)); // CHECK: Dot4AddU8Packed(
  /*PackS8*/ put<uint>(pack_s8(get<int4>())); // CHECK: pack4x8.i32(i32 220, i8 0,
  /*PackU8*/ put<uint>(pack_u8(get<uint16_t4>())); // CHECK: pack4x8.i16(i32 220, i8 0,
  /*PackClampS8*/ put<uint>(pack_clamp_s8(get<int4>())); // CHECK: pack4x8.i32(i32 220, i8 2,
  /*PackClampU8*/ put<uint>(pack_clamp_u8(get<int4>())); // CHECK: pack4x8.i32(i32 220, i8 1,
  /*UnpackS8S16*/ put(unpack_s8s16(U)); // CHECK: unpack4x8.i16(i32 219, i8 1,
  /*UnpackS8S32*/ put(unpack_s8s32(U)); // CHECK: unpack4x8.i32(i32 219, i8 1,
  /*UnpackU8U16*/ put(unpack_u8u16(U)); // CHECK: unpack4x8.i16(i32 219, i8 0,
  /*UnpackU8U32*/ put(unpack_u8u32(U)); // CHECK: unpack4x8.i32(i32 219, i8 0,
}
