// Hover, symbols and semantic tokens.

#include "lsp/client.h"

namespace dxilc::lsp {
namespace {

using Hover = LspTest;
using Symbols = LspTest;

TEST_F(Hover, ShowsDeclarations) {
  EXPECT_EQ(hover("// Twice.\nint f(int a);\nfloat f(float a);\nint g() { return $f(1); }"),
            "```hlsl\nint f(int a)\n```\n\n```text\nTwice.\n```");
  EXPECT_THAT(hover("void f(out half2 a[2] : A) { $a[0] = 0; }"), HasSubstr("out half2 a[2] : A"));
  EXPECT_THAT(hover("void f(int4 v) { v.x$y; }"), HasSubstr("int2 xy"));
  EXPECT_THAT(hover("typedef float3 Colour; Col$our c;"), HasSubstr("typedef float3 Colour"));
  EXPECT_THAT(hover("#define ADD(a) (a + \\\n 1)\nstatic int x = $ADD(1);"),
              HasSubstr("#define ADD(a) (a + \\\n 1)\n"));
  EXPECT_THAT(hover("template <class T> void f(T a) { vector<T, 2> b = a; $b; }"), HasSubstr("\nvector<T, 2> b\n"));
  EXPECT_THAT(hover("static float x = $lerp(1.f, 2, 3);"), HasSubstr(" lerp("));
  EXPECT_EQ(hover("$ int x;"), "");
}

TEST_F(Hover, ShowsConstantValues) {
  EXPECT_THAT(hover("static const float2 $half_ = float2(1, 3) / 2;"), HasSubstr("Value: `float2(0.5, 1.5)`"));
  EXPECT_THAT(hover("enum E { A = -2, $B };"), HasSubstr("E B = -1"));
  EXPECT_THAT(hover("void f(int a) { const int $b = a; }"), Not(HasSubstr("Value")));
}

TEST_F(Hover, ShowsOffsets) {
  EXPECT_THAT(hover("struct S { float2 a; float3 $b; };"),
              HasSubstr("Offset: 8, or 16 in a constant buffer. Size: 12"));
  EXPECT_THAT(hover("struct B { int a; }; struct S : B { uint b : 3, $c : 4; };"),
              AllOf(HasSubstr("Offset: 4, or 4"), HasSubstr("Bits 3 to 6")));
  EXPECT_THAT(hover("cbuffer C { float a[2]; float $b; }"), HasSubstr("Offset: 20 in `C`"));
  EXPECT_THAT(hover("struct S { Unknown a; float $b; };"), Not(HasSubstr("Offset")));
}

TEST_F(Hover, ShowsRegisters) {
  const std::string shader = "float4 main() : SV_Target { return b[0] + c[0] + d; }";
  start(R"({"arguments": "-T ps_6_0"})");
  EXPECT_THAT(hover("Buffer a, b, $c; float d;" + shader), HasSubstr("Register: `t1, space0`"));
  EXPECT_THAT(hover("Buffer $a, b, c; float d;" + shader), HasSubstr("no register"));
  EXPECT_THAT(hover("Buffer b, c; cbuffer $C { float d; }" + shader), HasSubstr("Register: `b0, space0`"));
  EXPECT_THAT(hover("RWBuffer<int> $a : register(u2, space3);"), HasSubstr("Register: `u2, space3`"));
}

TEST_F(Symbols, NestAsTheyAreDeclared) {
  open("#define A 1\nnamespace n {\nstruct S { int f; void m(int p) {\n int local; } };\n}");
  const json::value symbols = ask("documentSymbol");
  EXPECT_EQ(find(symbols, "/0/name"), "A");
  EXPECT_EQ(find(symbols, "/1/range/end/line"), 4);
  const json::value& method = find(symbols, "/1/children/0/children/1");
  EXPECT_EQ(method.at("detail"), "void m(int p)");
  EXPECT_EQ(find(method, "/range/end/line"), 3);
  EXPECT_EQ(method.at("children"), json::array());
  EXPECT_THAT(placesOf(find(request("workspace/symbol", {{"query", "S"}}), "/result/0/location")),
              ElementsAre("main.hlsl:2:7"));
}

TEST_F(Symbols, HaveColoursAndInactiveTextIsDimmed) {
  open("#ifdef A\nnot this\n#else\nstruct S { int f; };\n#endif\n");
  // Five numbers each: lines and columns since the last, length, type and modifiers.
  EXPECT_EQ(printJson(ask("semanticTokens/full").at("data")), "[0,7,1,11,0,"
                                                              "1,0,8,12,0,"
                                                              "2,7,1,1,1,0,4,3,4,4,0,4,1,8,1]");
}

} // namespace
} // namespace dxilc::lsp
