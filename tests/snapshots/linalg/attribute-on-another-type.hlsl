// RUN: -T lib_6_10
typedef int [[__LinAlgMatrix_Attributes(9, 4, 4, 0, 1)]] Tile; // error: this attribute can only follow the name '__builtin_LinAlgMatrix'
