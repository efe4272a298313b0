#include "base/half.h"

#include <cmath>
#include <gtest/gtest.h>

namespace dxilc {
namespace {

TEST(Half, EveryNumberSurvivesARoundTrip) {
  for (u32 bits = 0; bits <= 0xFFFF; ++bits) {
    const float value = halfToFloat(bits);
    if (std::isnan(value))
      continue;
    ASSERT_EQ(roundToHalf(value), bits);
    ASSERT_EQ(truncateToHalf(value), bits);
  }
}

TEST(Half, RoundsTiesToEvenAndOverflowsToInfinity) {
  EXPECT_EQ(roundToHalf(2049), 0x6800);
  EXPECT_EQ(roundToHalf(2051), 0x6802);
  EXPECT_EQ(roundToHalf(65520), 0x7C00);
  EXPECT_EQ(roundToHalf(0x1p-25), 0);
  EXPECT_EQ(truncateToHalf(1e9), 0x7BFF);
  EXPECT_EQ(truncateToHalf(-2051), 0xE801);
}

} // namespace
} // namespace dxilc
