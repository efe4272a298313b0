// RUN: -T cs_6_10 -D LOCAL
// RUN: -T ps_6_10
// RUN: -T cs_6_10
RWByteAddressBuffer target;

#ifdef LOCAL
static float numbers[16];
#else
groupshared float numbers[16];
#endif

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE
[numthreads(32, 1, 1)]
#endif
void main() {
  __builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(9, 4, 4, 0, 1)]] tile;
  __builtin_LinAlg_MatrixLoadFromMemory(tile, numbers, 0, 4, 0); // error(1): '__builtin_LinAlg_MatrixLoadFromMemory' needs an array in groupshared memory // error(2): '__builtin_LinAlg_MatrixLoadFromMemory' is not available in this kind of shader
  __builtin_LinAlg_MatrixStoreToDescriptor(tile, target, 0, 0, 2, 128); // error(3): '__builtin_LinAlg_MatrixStoreToDescriptor' needs the layout RowMajor or ColMajor [Instr.LinAlgMatrixRequiresLayout2]
}
