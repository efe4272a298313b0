#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

struct Complaint {
  std::string_view source;
  /// Part of what is printed. Empty if nothing may be.
  std::string_view message;
  std::string_view flags = {};
};

std::string complaintsAbout(std::string_view source, std::string_view flags = {}) {
  return diagnosticsOf(source, "-T lib_6_6 -fsyntax-only " + std::string(flags));
}

void expectComplaints(std::initializer_list<Complaint> rows, std::string_view before = {},
                      std::string_view after = {}) {
  for (const Complaint& row : rows) {
    const std::string printed = complaintsAbout(std::string(before).append(row.source).append(after), row.flags);
    if (row.message.empty())
      EXPECT_EQ(printed, "") << row.source;
    else
      EXPECT_NE(printed.find(row.message), std::string::npos) << row.source << "\n" << printed;
  }
}

void expectComplaintsInBody(std::initializer_list<Complaint> rows) {
  expectComplaints(rows,
                   "struct S { int count; }; enum E { A }; float g; Texture2D t; void take(out int x) { x = 1; }"
                   "void test(int i, float f, double d, bool b, float2 v2, float4 v4, float4x4 m, S s) {\n",
                   "\n}");
}

TEST(Errors, InExpressions) {
  expectComplaintsInBody({
      {"v4 = v2;", "test.hlsl:2:4: error: cannot convert from 'float2' to 'float4'"},
      {"i = s;", "cannot implicitly convert from 'S' to 'int'"},
      {"E e = 1;", "cannot implicitly convert"},
      {"g = 1;", "a global that is not static is a shader constant"},
      {"const int k = i; k++;", "which is const"},
      {"v2.xx = 1;", "repeats a component"},
      {"take(i + 1);", "cannot assign to a temporary value"},
      {"f = v2.z;", "a component is out of range"},
      {"f = v4.xg;", "all be from xyzw"},
      {"f = m._m00_11;", "all be like _m00"},
      {"f = v2[2];", "index 2 is out of bounds"},
      {"if (false) f = v2[2];", ""},
      {"int a[2] = {1, 2}; i = a[2];", "index 2 is out of bounds"},
      {"int a[2] = {1, 2}; if (sizeof(a) < 12) return; i = a[2];", ""},
      {"f = f << 1;", "it needs integers"},
      {"d = d % d;", "not supported on doubles"},
      {"b++;", "'++' cannot be applied to 'bool'"},
      {"v2 = v2 && v2;", "use and()"},
      {"v2 = v2 && v2;", "", "-HV 2018"},
      {"v2 = v2 ? 1 : 0;", "use select()"},
      {"s = b ? s : s;", "cannot choose between"},
      {"v4 = float4(v2, 1);", "too few elements for 'float4'"},
      {"int a[2] = {1, 2, 3};", "too many elements"},
      {"i = sizeof(t);", "has no size"},
      {"this.count = 1;", "'this' can be used only in a method"},
  });
}

TEST(Errors, InStatements) {
  expectComplaintsInBody({
      {"if (v2) {}", "use any() or all()"},
      {"break;", "must be in a loop or a switch"},
      {"switch (i) { case 0: continue; }", "must be in a loop"},
      {"switch (i) { case 1: case 2 - 1: break; }", "the case 1 is already handled"},
      {"switch (i) { case i: break; }", "must be a constant expression"},
      {"switch (i) { case 0: int k = 1; break; case 1: break; }", "skips the initialiser of 'k'"},
      {"return 1;", "cannot return a value"},
      {"int i;", "'i' is already defined"},
      {"[unroll][loop] while (b) {}", "cannot be used together"},
  });
}

TEST(Errors, InDeclarations) {
  expectComplaints({
      {"int f(int x) {\n  if (x) return 1;\n}", "test.hlsl:3:1: error: 'f' may end without returning a value"},
      {"int f(int x) { while (true) { if (x) return 1; } }", ""},
      {"int f(); float f();", "cannot differ only in their result"},
      {"void f() {} void f() {}", "'f' is already defined"},
      {"void f(int a = 1, int b);", "needs a default too"},
      {"void f(PointStream<float4> s) {}", "a stream needs 'inout'"},
      {"int f(); int g() { return f(); } int f() { return g(); } export int h() { return f(); }", "'f' is recursive"},
      {"void f(struct P p); void g(P p); struct P { using T = int; T a; }; void f(P p) { P::T x = p.a; }", ""},
      {"static struct P p;", "'P' is incomplete"},
      {"struct S { S inner; };", "'S' is incomplete"},
      {"struct S { float x : 3; };", "must be an integer"},
      {"struct S { int a; void operator+=(S b) {} };", "cannot be overloaded"},
      {"struct A { int a; }; struct B { int b; }; struct C : A, B {};", "only one base"},
      {"struct [raypayload] P { int a : read(caller); };", "is read but never written"},
      {"static int a[-1];", "cannot have -1 elements"},
      {"uint n; static int a[n];", "must be a constant expression"},
      {"float16_t h;", "needs -enable-16bit-types"},
      {"vector<float, 5> v;", "must be from 1 to 4"},
      {"row_major float4 v;", "applies only to a matrix"},
      {"globallycoherent Buffer<int> b;", "applies only to a UAV"},
      {"static extern int x;", "cannot be used together"},
      {"Texture2D<float4x4> t;", "must be a scalar or a vector"},
      {"ConstantBuffer<float> c;", "must be a struct"},
      {"RWBuffer<int> b : register(t0);", "needs a 'u' register"},
      {"cbuffer C { float4 v : packoffset(c0.y); }", "cross a register's boundary"},
      {"[numthreads(1, 1)] void f() {}", "takes 3 arguments"},
      {"[domain(\"square\")] void f() {}", "must be one of"},
      {"_Static_assert(sizeof(int) == 8, \"wide\");", "static assertion failed: wide"},
      {"template <typename T> struct S {}; S<1> s;", "must be a type"},
      {"template <typename T> T f(T x) { return x.y; }\nint g() { return f(1); }",
       "2:18: note: in 'f', which is instantiated"},
  });
}

TEST(Errors, SuggestNames) {
  expectComplaintsInBody({
      {"int total = 0; totl = 1;", "did you mean 'total'?"},
      {"f = saturat(f);", "did you mean 'saturate'?"},
      {"s.cuont = 1; s.Count = 1;", "did you mean 'count'?"},
      {"t.Lood(0);", "did you mean 'Load'?"},
      {"[unrol] while (b) {}", "did you mean 'unroll'?"},
  });
}

TEST(Errors, ListTheOverloadsTried) {
  const std::string_view overloads = "void f(float4 v) {} void f(int a, out uint b) { b = 0; } void f(int4 v) {}";
  expectComplaints({{"void g(float2 v) { f(v); }", "tried 'void f(float4)', but argument 1 is 'float2'"},
                    {"void g(float2 v) { f(v); }", "tried 'void f(int, out uint)', which takes more arguments"},
                    {"void g(bool4 v) { f(v); }", "is ambiguous"}},
                   overloads);
}

TEST(Warnings, UseDxcsNames) {
  expectComplaintsInBody({
      {"v2 = v4;", "implicit truncation of 'float4' to 'float2' [-Wconversion]"},
      {"v2 = v4;", "", "-Wno-conversion"},
      {"v2 = (float2)v4; i = f; f = i;", ""},
      {"f = d;", "may lose data [-Wconversion]"},
      {"i = 1.5;", "[-Wliteral-conversion]"},
      {"i = 0x100000000;", "[-Wconstant-conversion]"},
      {"i = 0xFFFFFFFF;", ""},
      {"i = 1 << i;", "[-Wambig-lit-shift]"},
      {"i == 1;", "[-Wunused-comparison]"},
      {"if (i = 1) {}", "[-Wparentheses]"},
      {"b = i & 1 == 1;", "[-Wparentheses]"},
      {"float2 p = (1, 2);", "[-Wcomma-in-init]"},
      {"[unroll] if (b) {}", "[-Wattribute-statement]"},
      {"[unroll(1.5)] while (b) {}", "[-Wattribute-type]"},
      {"for (int k = 0; b;) {} for (int k = 0; b;) {}", "[-Wfor-redefinition]", "-HV 2018"},
  });
}

TEST(Errors, OfATokenTooFewOrTooMany) {
  expectComplaints({
      {"struct S { float a; b; };", "1:21: error: 'b' needs a type"},
      {"struct S { float4 : SV_Target; };", "'SV_Target' is not declared"},
      {"static const int gap = 3; struct S { uint a : 2; uint : gap; };", ""},
      {"void f(in in int x) {}", "error: 'in' is repeated"},
      {"static const int const x = 1;", "[-Wduplicate-decl-specifier]"},
      {"void mian() {}", "test.hlsl:1:15: error: the entry point 'main' is not defined", "-T cs_6_0"},
  });
}

TEST(Errors, InBindingsMembersAndAssertions) {
  expectComplaints({
      {"cbuffer C { float b : packoffset(c0.y); float2 a : packoffset(c0); }", "1:48: error: 'b' starts within 'a'"},
      {"cbuffer C { float2 a : packoffset(c0); float b : packoffset(c0); float c : packoffset(c0.z); }", ""},
      {"cbuffer C { float1x2 a : packoffset(c0.y); }", "would cross"},
      {"Texture2D t : register(t3[-1]);", "must not be negative"},
      {"Buffer<static int> b;", "'static' cannot be used on a cast or a template"},
      {"struct S { static int a : 3; };", "only a field can have a width"},
      {"struct S { groupshared static int a; };", "cannot be groupshared"},
      {"half h; min16float m; _Static_assert(std::is_same<__decltype(h + m), float>::value && "
       "std::is_same<__decltype(true ? h : m), half>::value);",
       "", "-HV 202x"},
      {"int f(int a = 1); int f(int a = 2) { return a; }", "is given again"},
      {"_Static_assert(asuint(1.0) == 0x3f800000 && asfloat(0xc0000000u) == -2 && asint(~0u) == -1);", ""},
  });
}

TEST(Warnings, FollowOutParameters) {
  expectComplaints({
      {"void f(out int x) {}", "[-Wparameter-usage]"},
      {"void f(bool b, out int x) { if (b) x = 1; }", "[-Wparameter-usage]"},
      {"void f(bool b, out int x) { if (b) return; x = 1; }", "[-Wparameter-usage]"},
      {"void f(bool b, out int x) { if (b) x = 1; else x = 2; }", ""},
      {"void f(bool b, out int x) { if (b) { x = 1; return; } x = 2; }", ""},
      {"void f([maybe_unused] out int x) {}", ""},
  });
}

} // namespace
} // namespace dxilc::test
