// Each test runs a shader whose values show what the checker chose.

#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

Ints ints(std::string_view declarations, std::string_view body, std::string_view flags = {}) {
  return evaluate<int>(body, {{3, 0, -5}, std::string(declarations), std::string(flags)});
}

TEST(Literals, AreFoldedAtFullWidth) {
  EXPECT_EQ(ints("", "put((1 << 40) >> 38); put(5000000000 / 1000000000); put(int(16777217.0 - 16777216.0));"),
            (Ints{4, 5, 1}));
  EXPECT_EQ(ints("", "put(int(16777217.0 - 16777216.0)); put(sizeof(5000000000));", "-HV 202x"), (Ints{0, 8}));
}

TEST(Literals, TakeTheTypeOfTheirContext) {
  const char* widths = "int width(half) { return 16; } int width(float) { return 32; }";
  EXPECT_EQ(ints(widths,
                 "half h = input[0]; put(width(h * (h > 1 ? 1.0 : 0.5))); put(width(h * sqrt(2.0)));"
                 "put(width(h * 1.0f));",
                 "-enable-16bit-types"),
            (Ints{16, 16, 32}));
  EXPECT_EQ(ints("",
                 "float f = (input[0] > 0 ? 7 : 9) / 2; put(int(f * 2)); uint u = (input[0] > 0 ? -8 : 8) / 2; put(u);"
                 "uint64_t wide = input[0] > 0 ? 0x300000000 : 1; put(uint(wide >> 32));"),
            (Ints{6, -4, 3}));
}

TEST(Overloads, RankConversionsAsDxcDoes) {
  const char* overloads = R"(
    int widen(double) { return 1; }       int widen(int) { return 2; }
    int sign2(int) { return 1; }          int sign2(float) { return 2; }
    int shape(float4) { return 1; }       int shape(float2) { return 2; }  int shape(int3) { return 3; }
    int mixed(int, int) { return 1; }     int mixed(float, float) { return 2; }
    int exact(min16float) { return 1; }   int exact(min10float) { return 2; }
    int abs(int) { return 42; })";
  EXPECT_EQ(ints(overloads, "float f = 1; uint u = 1; int i = 1; put(widen(f)); put(sign2(u)); put(shape(f.xxx));"
                            "put(mixed(i, f)); min10float m = 1; put(exact(m)); put(abs(input[2]));"),
            (Ints{1, 1, 3, 1, 2, 5}));
}

TEST(Calls, FillDefaultsAndConvertOutArguments) {
  const char* functions = R"(
    static int base = 10;
    int add(int a, int b = base + 1);
    int add(int a, int b) { return a + b; }
    void halve(inout float x, out int2 both) { x /= 2; both = x; })";
  EXPECT_EQ(ints(functions,
                 "put(add(1)); base = 20; put(add(1)); int i = 9; float2 v; halve(++i, v); put(i); put2(int2(v));"),
            (Ints{12, 22, 5, 5, 5}));
}

TEST(Names, AreFoundThroughScopes) {
  const char* names = R"(
    static const int x = 1;
    namespace a { static const int x = 2; struct S { int v; }; int get(S s) { return s.v; }
                  namespace b { int f() { return x * 10 + ::x; } } }
    namespace c { int only() { return 7; } }
    struct Light { int v; };
    static Light Light = {4};)";
  EXPECT_EQ(ints(names, "put(a::b::f()); a::S s = {5}; put(get(s)); { using namespace c; put(only()); } put(Light.v);"),
            (Ints{21, 5, 7, 4}));
}

TEST(Names, OutliveTheirLoopBefore2021) {
  const char* body = "int i = 50; { for (int i = 0; i < input[0]; ++i) {} put(i); }";
  EXPECT_EQ(ints("", body, "-HV 2018"), Ints{3});
  EXPECT_EQ(ints("", body, "-HV 2021"), Ints{50});
}

TEST(Operators, ShortCircuitFrom2021) {
  const char* body = "int n = 0; bool b = input[1] && ++n; int c = input[0] ? 1 : ++n; put(n);";
  EXPECT_EQ(ints("", body, "-HV 2018"), Ints{2});
  EXPECT_EQ(ints("", body, "-HV 2021"), Ints{0});
}

TEST(Operators, ComputeCompoundAssignmentsInTheCommonType) {
  EXPECT_EQ(ints("", "int i = input[0]; i *= 1.5f; put(i); int2 v = 8; v >>= 1u; put2(v); bool b = true; put(b + b);"),
            (Ints{4, 4, 4, 2}));
}

TEST(Structs, InheritAndOverloadOperators) {
  const char* structs = R"(
    struct Base { int a; int twice() { return later() * 2; } int later() { return a; } static int seven() { return 7; } };
    struct Derived : Base {
      struct { int b; };
      static const int table[2];
      void bump() { ++a; b += Base::twice(); }
      Derived operator+(int n) { Derived d = this; d.a += n; return d; }
      int operator[](int i) { return i == 0 ? a : b; }
      int operator()(int x, int y) { return x * y + a; }
    };
    const int Derived::table[2] = {8, 9};)";
  EXPECT_EQ(ints(structs, "Derived d = {1, 2}; d.bump(); put(d[0]); put(d[1]); put((d + 5).a); put(d(2, 3));"
                          "Base b = d; put(b.a); put(Derived::seven()); put(Derived::table[input[0] - 2]);"),
            (Ints{2, 6, 7, 8, 2, 7, 9}));
}

TEST(Structs, AreMeasuredAsInAStructuredBuffer) {
  EXPECT_EQ(ints("struct S { int a; double b; bool c; }; struct B { uint a : 20; uint b : 12; uint c : 1; };",
                 "put(sizeof(S)); put(sizeof(B)); put(sizeof(float3x2[2])); put(sizeof(input[0]));"),
            (Ints{24, 8, 48, 4}));
}

TEST(Enums, CountAndCompare) {
  EXPECT_EQ(ints("enum E { A, B = A + 4, C }; enum class F : int { X = -1, Y };",
                 "E e = (E)input[1]; put(C); put(e - 1 < 0); put(int(F::Y)); E both = B | C; put(both);"),
            (Ints{5, 1, 0, 5}));
}

TEST(Initializers, FlattenAndSizeArrays) {
  EXPECT_EQ(ints("struct S { int a; float2 b; };",
                 "S s[] = {1, {2.5, 3}, int3(4, 5, 6)}; put(sizeof(s) / sizeof(S)); put(int(s[0].b.x * 2));"
                 "int2x2 m = int2x2(s[1], 7); put2(m._12_22); put3((int3)s);"),
            (Ints{2, 5, 5, 7, 1, 2, 3}));
}

TEST(Constants, SizeArraysAndLabelCases) {
  EXPECT_EQ(ints("static const uint2 size = uint2(2, 3); static const uint n = max(size.x, size.y) * 2;",
                 "int a[n]; put(sizeof(a)); switch (input[0]) { case n / 2: put(1); case n: put(2); break; default: "
                 "put(3); }"),
            (Ints{24, 1, 2}));
}

TEST(Templates, DeduceAndSpecializeFunctions) {
  const char* templates = R"(
    template <typename T> int kind(T) { return 1; }
    template <typename T, int N> int kind(vector<T, N>) { return 10 + N; }
    template <typename T, uint N> int kind(T a[N]) { return 20 + N; }
    template <> int kind<bool>(bool) { return 2; }
    int kind(uint) { return 3; }
    template <int N, typename T = int> T times(T x);
    template <int N, typename T> T times(T x) { return x * N; })";
  EXPECT_EQ(ints(templates, "int a[4] = {1, 2, 3, 4}; put(kind(1.0f)); put(kind(int3(1, 2, 3))); put(kind(a));"
                            "put(kind(true)); put(kind(1u)); put(times<3>(input[0]));"),
            (Ints{1, 13, 24, 2, 3, 9}));
}

TEST(Templates, SpecializeStructs) {
  const char* templates = R"(
    template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
    template <> struct Factorial<0> { static const int value = 1; };
    template <typename T> struct Lanes { static const int value = 1; };
    template <typename T, int N> struct Lanes<vector<T, N> > { static const int value = N; };
    template <typename T, int N> struct Box {
      T v;
      Box<T, N + 1> next() { Box<T, N + 1> b = {v + N}; return b; }
      template <typename U> U as() { return (U)v; }
      T later();
    };
    template <typename T, int N> T Box<T, N>::later() { return v * N; }
    template <typename T> using Pair = Box<T, 2>;)";
  EXPECT_EQ(ints(templates, "put(Factorial<5>::value); put(Lanes<float3>::value); put(Lanes<float>::value);"
                            "Pair<float> p = {1.5}; put(p.next().as<int>()); put(int(p.later()));"),
            (Ints{120, 3, 1, 3, 3}));
}

TEST(Templates, DefineStaticMembersAfterTheirFirstUse) {
  EXPECT_EQ(ints("template <int N> struct S { static const int table[2]; }; static S<1> early;"
                 "template <int N> const int S<N>::table[2] = {N, N * 10};",
                 "put(S<1>::table[input[0] - 2]); put(S<2>::table[1]);"),
            (Ints{10, 20}));
}

TEST(Templates, DropOverloadsWhoseSubstitutionFails) {
  const char* templates = R"(
    template <bool B, typename T> struct If {};
    template <typename T> struct If<true, T> { using type = T; };
    template <typename T> typename If<sizeof(T) == 4, int>::type bytes(T) { return 4; }
    template <typename T> typename If<sizeof(T) != 4, int>::type bytes(T) { return -1; })";
  EXPECT_EQ(ints(templates, "put(bytes(1.0f)); put(bytes(int2(1, 2)));"), (Ints{4, -1}));
}

TEST(Templates, DoNotSeeLaterOverloads) {
  EXPECT_EQ(ints("int pick(float) { return 1; } template <typename T> int use(T x) { return pick(x); }"
                 "int pick(int) { return 2; }",
                 "put(use(input[0])); put(pick(input[0]));"),
            (Ints{1, 2}));
}

TEST(Matrices, LoseTheirOrientationAsTemplateArguments) {
  EXPECT_EQ(run<int>("RWStructuredBuffer<row_major int2x2> b : register(u0);"
                     "[numthreads(1, 1, 1)] void main() { b[0] = int2x2(11, 12, 21, 22); }"),
            (Ints{11, 21, 12, 22}));
}

} // namespace
} // namespace dxilc::test
