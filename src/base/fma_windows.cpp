// MinGW's fma rounds more than once, which would change what constants fold to. The linker finds this one first.

#include <bit>

/// The product is exact in 113 bits. Rounding the sum to odd makes the last rounding the only one that counts.
extern "C" double fma(double x, double y, double z) {
  const __float128 product = static_cast<__float128>(x) * y;
  const __float128 sum = product + z;
  const __float128 partOfZ = sum - product;
  const __float128 error = (product - (sum - partOfZ)) + (z - partOfZ);
  auto bits = std::bit_cast<unsigned __int128>(sum);
  if ((error < 0 || error > 0) && bits % 2 == 0)
    bits += (error > 0) == (sum > 0) ? 1 : -1;
  return static_cast<double>(std::bit_cast<__float128>(bits));
}
