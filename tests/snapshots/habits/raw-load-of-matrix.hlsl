// RUN: -T ps_6_2
// CHECK: i32 4, i32 undef, i8 1,
ByteAddressBuffer bytes;
float main() : SV_Target { return bytes.Load<column_major float2x2>(0)._12; }
