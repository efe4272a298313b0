// The types that literals, enums, bit-fields and strings bring to an operation.

#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

/// `yes` and `minusFive` are known only at run time.
Ints valuesOf(std::string_view declarations, std::string_view body, std::string_view flags = {}) {
  return evaluate<int>("bool yes = input[0]; int minusFive = input[1];" + std::string(body),
                       {{1, -5}, std::string(declarations), std::string(flags)});
}

TEST(ChosenLiterals, KeepEveryValueOnTheWay) {
  EXPECT_EQ(valuesOf("", "put((yes ? -1 : 1) < 4000000000); put(-(yes ? 4000000000 : 1) < 0);"
                         "put((yes ? 2000000000 : 1) * 2 > 0); put((yes ? 2000000000 : 1) * 4 / 1000000000);"
                         "put((yes ? 1 : 2) - 4000000000 < 0); put((1 << (yes ? 40 : 1)) >> 38);"
                         "put((yes ? -8 : 4000000000) / 2); put(min(yes ? -1 : 0, 4000000000) < 0);"
                         "float f = (yes ? 2000000000 : 1) + 2000000000; put(f > 0);"),
            (Ints{1, 1, 1, 8, 1, 4, -4, 1, 1}));
}

TEST(ChosenLiterals, NeedNoWideTypeForTheirLowBits) {
  const std::string shader = shaderAround("put(input[1] & ~(input[0] ? 0x80000000 : 1));", "uint");
  EXPECT_EQ(listingOf(shader, "-Od").find("64-Bit integer"), std::string::npos);
}

TEST(EnumArguments, AreSignedIfAnIntHoldsThem) {
  EXPECT_EQ(valuesOf("enum Small { One = 1, Two }; enum Large { Low = 1, High = 0x80000000 };"
                     "enum Fixed : uint { Three = 3 };",
                     "Small small = yes ? One : Two; Large large = yes ? High : Low;"
                     "put(max(small, Two) - 5 < 0); put(max(large, Low) > 1u); put(min(minusFive, Three));"
                     "put(dot(int2(minusFive, 1), small) < 0); put(WaveActiveBitOr(small));"),
            (Ints{1, 1, -5, 1, 1}));
}

TEST(Choices, FollowTheConversionsOfCFrom202x) {
  const char* body = "S s = {3}; int64_t wide = minusFive; uint u = 1;"
                     "put((yes ? minusFive : s.a) < 0); put((yes ? wide : u) < 0); put((yes ? minusFive : u) < 0);";
  EXPECT_EQ(valuesOf("struct S { uint a : 4; };", body, "-HV 202x"), (Ints{1, 1, 0}));
}

TEST(StaticMembers, EvaluateTheirObject) {
  EXPECT_EQ(valuesOf("struct T { int x; static int n; static const int k = 2; enum { e = 7 };"
                     "static int f() { return 9; } }; int T::n = 0;",
                     "T all[4]; int i = 0; all[i++].n = 5; put(all[i++].e); put(all[i++].f()); put(i); put(T::n);"
                     "int sized[all[i].k] = {1, 2}; put(sized[1]);"),
            (Ints{7, 9, 3, 5, 2}));
}

TEST(Strings, AreArraysOfCharacters) {
  EXPECT_EQ(valuesOf("template <typename C, int Size> int sizeOf(C text[Size]) { return Size; }",
                     R"(put(sizeOf("abc" "d")); put("\n"[0]); put("xyz"[-3 - minusFive]);)"
                     R"(int n = 0; while ("hello"[n + yes] != "\0"[0]) ++n; put(n);)"
                     R"(switch (minusFive + 102) { case "a"[0]: put(1); })"),
            (Ints{5, '\n', 'z', 4, 1}));
}

} // namespace
} // namespace dxilc::test
