#include "lsp/client.h"

namespace dxilc::lsp {
namespace {

class Completion : public LspTest {
protected:
  /// The active signature, and its active parameter.
  Strings signature(std::string text) {
    open(std::move(text));
    const json::value help = ask("signatureHelp");
    if (help.is_null())
      return {};
    const json::value& active = help.at("signatures").at(help.at("activeSignature").as_int64());
    const json::value& bounds = active.at("parameters").at(help.at("activeParameter").as_int64()).at("label");
    const std::string label = stringOf(active.at("label"));
    return {label, label.substr(bounds.at(0).as_int64(), bounds.at(1).as_int64() - bounds.at(0).as_int64())};
  }

  const std::string light_ = "struct Base { int id; }; struct Light : Base { float range; float3 at(); };\n";
};

TEST_F(Completion, OffersWhatIsInSightAndLocalsFirst) {
  const Strings names = completions("static int qa; void f(int qb) { { int qc; } int qd; q$; int qe; }");
  EXPECT_THAT(std::span(names).first(3), ElementsAre("qd", "qb", "qa"));
  EXPECT_THAT(names, AllOf(Not(Contains("qc")), Not(Contains("qe"))));
  EXPECT_THAT(completions("template <typename Item> void f(It$"), Contains("Item"));
}

TEST_F(Completion, OffersBuiltinsKeywordsAndMacros) {
  EXPECT_THAT(completions("#define RED 1\n#define REST\n#undef REST\nvoid f() { re$"),
              AllOf(IsSupersetOf({"reflect", "return", "RED", "RayDesc"}), Not(Contains("REST"))));
  EXPECT_THAT(completions("floa$"), IsSupersetOf({"float", "float3", "float4x4"}));
  EXPECT_THAT(completions("void f() { gmbws$"), Contains("GroupMemoryBarrierWithGroupSync"));
}

TEST_F(Completion, OffersMembers) {
  const auto members = testing::UnorderedElementsAre("id", "range", "at");
  EXPECT_THAT(completions(light_ + "ConstantBuffer<Light> c; void f() { c.$"), members);
  EXPECT_THAT(completions(light_ + "ByteAddressBuffer b; void f() { if (1 + b.Load<Light>(0).$"), members);
  EXPECT_THAT(completions("Texture2D t; void f() { t.$ }"), IsSupersetOf({"Sample", "Load", "mips"}));
  EXPECT_THAT(completions("void f(RayDesc r) { r.TM$"), ElementsAre("TMin", "TMax"));
  EXPECT_THAT(completions("namespace n { enum class E { A, B }; } static n::E e = n::E::$"), ElementsAre("B", "A"));
  EXPECT_THAT(completions("void f() { dx::$"), Contains("HitObject"));
  EXPECT_THAT(completions("struct S { int f() { return late$ } int later; };"), Contains("later"));
  EXPECT_THAT(completions(light_ + "template <class T> void f(T t) { t.$ } void g(Light l) { f(l); }"), members);
}

TEST_F(Completion, OffersSwizzles) {
  EXPECT_THAT(completions("void f(float2 v) { v.$"), testing::UnorderedElementsAre("x", "y", "xy", "r", "g", "rg"));
  EXPECT_THAT(completions("void f(float3 v) { v.zy$"), IsSupersetOf({"zy", "zyx", "zyxx"}));
  EXPECT_THAT(completions("void f(float2x2 m) { m._m00_$"), Contains("_m00_m11"));
}

TEST_F(Completion, WorksInAnyHalfWrittenStatement) {
  for (const char* start : {"for (int index = 0; ", "for (int index = 0; index < 2; ) if (a) b = c ? ",
                            "int index = 0, other = ", "int index; do { int a[] = {1, {2, ", "int index; do {} while (",
                            "int index; switch (1) { case 1: ", "int index; TWO(1, (", "int index; x = = ; f(1]; "})
    EXPECT_THAT(completions(fmt::format("#define TWO(a, b)\n#if 1\nvoid f() {{ {}inde$", start)), Contains("index"))
        << start;
}

TEST_F(Completion, OffersSemanticsAttributesAndDirectives) {
  EXPECT_THAT(completions("void f(uint3 id : SV_Disp$"), ElementsAre("SV_DispatchThreadID"));
  EXPECT_THAT(completions("struct V { float2 a : MINE; float2 b : MI$"), Contains("MINE"));
  EXPECT_THAT(completions("[shader(\"compute\")] [numt$"), Contains("numthreads"));
  EXPECT_THAT(completions("[[vk::bindi$"), ElementsAre("binding", "counter_binding"));
  EXPECT_THAT(completions("#ifd$"), ElementsAre("ifdef", "ifndef"));
  EXPECT_THAT(completions("#define QUALITY 1\n#if QUALI$"), Contains("QUALITY"));
}

TEST_F(Completion, OffersHeaders) {
  save("own.hlsli", "");
  save("lib/sub/deep.hlsli", "");
  start(R"({"arguments": "-I lib"})");
  EXPECT_THAT(completions("#include \"$\""), ElementsAre("lib/", "main.hlsl", "own.hlsli", "sub/"));
  EXPECT_THAT(completions("# include <sub/d$"), ElementsAre("deep.hlsli"));
}

TEST_F(Completion, OffersNothingInCommentsAndLiterals) {
  for (const char* text : {"// f$", "/* f$", "/*\n$ */", "string s = \"f$\";", "static float x = 1.$"})
    EXPECT_THAT(completions(text), IsEmpty()) << text;
}

TEST_F(Completion, ShowsSignatures) {
  EXPECT_THAT(signature("void f(int a); void f(int a, vector<int, 2> b = int2(1, 2)); void g() { f(1, int2(3, $"),
              ElementsAre("void f(int a, vector<int, 2> b = int2(1, 2))", "vector<int, 2> b = int2(1, 2)"));
  EXPECT_THAT(signature("#define MIX(a, b) a\nvoid g() { MIX(abs(1), $"), ElementsAre("MIX(a, b)", "b"));
  EXPECT_THAT(signature("Texture2D t; void g() { t.Sample($"),
              ElementsAre(HasSubstr("Sample("), HasSubstr("SamplerState")));
  EXPECT_THAT(signature("void g() { abs(1); $"), IsEmpty());
}

} // namespace
} // namespace dxilc::lsp
