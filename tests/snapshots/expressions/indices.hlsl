// RUN: -T lib_6_6
enum class Side { Left };
void f(float2 v, int2 pair, float x, Texture2D image) {
  int a[2] = {1, 2};
  x = a[pair]; // error: an index must be a scalar, not 'int2'
  x = a[Side::Left]; // error: an index of the scoped enum 'Side' needs a cast
  x = v[2]; // error: index 2 is out of bounds of 'float2'
  x = a[2]; // error: index 2 is out of bounds of 'int[2]'
  x = x[0][0].y; // error: 'float' cannot be indexed
  x = image[uint3(1, 2, 3)].x; // error: 'Texture2D<float4>' cannot be indexed by 'uint3' // note: 'float4 operator[](uint2 location)' cannot take 'uint3' as argument 1
  x = f[0]; // error: the function 'f' must be called
}
void g(Side side) { side[0]; } // error: 'Side' cannot be indexed
