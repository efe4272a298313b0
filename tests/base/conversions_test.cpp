#include "base/conversions.h"

#include <gtest/gtest.h>

#include <cmath>

namespace dxilc {
namespace {

TEST(Conversions, RealsSaturateAsIntegers) {
  EXPECT_EQ(realToInteger(-2.9, 32, true), static_cast<u64>(-2));
  EXPECT_EQ(realToInteger(-2.9, 32, false), 0U);
  EXPECT_EQ(realToInteger(40000, 16, true), 32767U);
  EXPECT_EQ(realToInteger(-40000, 16, true), static_cast<u64>(-32768));
  EXPECT_EQ(realToInteger(0x1p64, 64, false), ~u64{0});
  EXPECT_EQ(realToInteger(0x1p63, 64, false), u64{1} << 63);
  EXPECT_EQ(realToInteger(std::nan(""), 32, true), 0U);
}

TEST(Conversions, IntegersAreRoundedOnce) {
  constexpr u64 justAboveTie = (u64{1} << 60) + (u64{1} << 36) + 1;
  EXPECT_EQ(integerToReal(justAboveTie, false, 32), 0x1p60 + 0x1p37);
  EXPECT_EQ(integerToReal(~u64{0}, true, 64), -1);
  EXPECT_EQ(integerToReal(~u64{0}, false, 64), 0x1p64);
  EXPECT_EQ(integerToReal(2049, true, 16), 2048);
}

} // namespace
} // namespace dxilc
