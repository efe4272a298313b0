// RUN: -T lib_6_10
typedef __builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(9, 4, 4, 0, 1)]] Tile;
typedef __builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(9, 4, 4)]] Short; // error: a matrix has five attributes: its component type, rows, columns, use and scope
typedef __builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(9, 4, 4, 3, 1)]] NoSuchUse; // error: argument 4 of '__builtin_LinAlgMatrix' must be from 0 to 2, not 3
Tile uniformTile; // error: 'uniformTile' cannot be declared as '__builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(9, 4, 4, 0, 1)]]': a global that is not static cannot hold such an object
groupshared float4x4 matrices[4];

void misuse(Tile tile) {
  __builtin_LinAlgMatrix bare;
  __builtin_LinAlg_FillMatrix(bare, 1); // error: '__builtin_LinAlg_FillMatrix' needs a matrix whose type has [[__LinAlgMatrix_Attributes]]
  bare = tile; // error: cannot convert from '__builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(9, 4, 4, 0, 1)]]' to '__builtin_LinAlgMatrix'
  __builtin_LinAlg_MatrixStoreToMemory(tile, matrices, 0, 4, 0); // error: no overload of '__builtin_LinAlg_MatrixStoreToMemory' takes (__builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(9, 4, 4, 0, 1)]], float4x4[4], literal int, literal int, literal int) // note: 'void __builtin_LinAlg_MatrixStoreToMemory(__builtin_LinAlgMatrix matrix, inout groupshared T[] memory, uint offset, uint stride, uint layout)' cannot take 'float4x4[4]' as argument 2; T is a number
}
