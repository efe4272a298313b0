// RUN: -T ps_6_0
// SHOW: code
// However a test for NaN is written, it is one comparison that is not fast.
bool byReturns(float x) { if (x < 1) return false; if (1 <= x) return false; return true; }
float4 main(float4 x : X) : SV_Target {
  return bool4(x.x != x.x, !(x.y <= 0) && !(x.y > 0), byReturns(x.z), x.w < x.x || x.w > x.x);
}

//=== -T ps_6_0
// define void @main() {
//   %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
//   %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
//   %3 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 2, i32 undef)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
//   %4 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 3, i32 undef)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
//   %5 = fcmp une float %1, %1
//   %6 = fcmp uno float %2, 0.000000e+00
//   %7 = fcmp uno float %3, 1.000000e+00
//   %8 = fcmp one float %1, %4
//   %9 = uitofp i1 %5 to float
//   %10 = uitofp i1 %6 to float
//   %11 = uitofp i1 %7 to float
//   %12 = uitofp i1 %8 to float
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %9)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %10)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %11)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %12)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
//   ret void
// }
