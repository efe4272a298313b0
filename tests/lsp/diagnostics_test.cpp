#include "lsp/client.h"

namespace dxilc::lsp {
namespace {

using Published = LspTest;

TEST_F(Published, GoOnPastSyntaxErrorsAndMissingHeaders) {
  open("#include \"none.h\"\nvoid f() { int a = ; }\nfloat g() { return 1.xxxxx; }");
  EXPECT_THAT(diagnostics(), testing::UnorderedElementsAre(HasSubstr("0:9-17 cannot find"),
                                                           HasSubstr("1:19-20 expected"), HasSubstr("not a swizzle")));
}

TEST_F(Published, OfferTheFixOfAMisspeltName) {
  open("static float colour;\nfloat f() { return col$or; }");
  const json::value action = ask("codeAction").at(0);
  EXPECT_EQ(action.at("title"), "Change to 'colour'");
  const json::value& edit = find(action, "/edit/changes").at(uriOf("main.hlsl")).at(0);
  EXPECT_EQ(printJson(edit),
            R"({"range":{"start":{"line":1,"character":19},"end":{"line":1,"character":24}},"newText":"colour"})");
}

TEST_F(Published, ComeFirstFromTheCheckerAndThenFromTheCompile) {
  save("jobs.txt", "main.hlsl -T ps_6_0 -E Shade");
  start(R"({"batch": "jobs.txt"})");
  open("Texture2D a : register(t0), b : register(t0);\nfloat4 Shade() : SV_Target { return a[0..xx] + b[0..xx]; }");
  server_.checkNext();
  EXPECT_EQ(find(received_.back(), "/params/diagnostics"), json::array());
  EXPECT_THAT(diagnostics(), ElementsAre(HasSubstr("overlaps")));
}

TEST_F(Published, HaveTheWarningsThatABuildMustAskFor) {
  start(R"({"arguments": "-WX"})");
  open("float4 main() : SV_Target {\n  int idle;\n  float unset;\n  return unset;\n}");
  EXPECT_THAT(diagnostics(), ElementsAre(HasSubstr("'idle'"), HasSubstr("'unset'")));
  EXPECT_EQ(find(received_.back(), "/params/diagnostics/0/severity"), 2);
  EXPECT_EQ(find(received_.back(), "/params/diagnostics/1/code"), "uninitialized");
}

TEST_F(Published, NeedNoOptionsAndNoEntryPoint) {
  save("lib/shared/maths.hlsli", "static const float16_t pi = 3;");
  open("#include \"shared/maths.hlsli\"\nfloat f(uint64_t at) { return pi * vk::RawBufferLoad<float>(at); }",
       "a/main.hlsl");
  EXPECT_THAT(diagnostics("a/main.hlsl"), IsEmpty());
  open("float4 helper(float4 unnamed) : SV_Target { return unnamed; }");
  EXPECT_THAT(diagnostics(), IsEmpty());
}

TEST_F(Published, FollowTheSettings) {
  start(R"({"arguments": ["-T", "cs_6_0"]})");
  open("static int x = SIZE;");
  EXPECT_THAT(diagnostics(), ElementsAre(HasSubstr("'SIZE' is not declared")));
  server_.receive(R"({"method": "workspace/didChangeConfiguration",
                      "params": {"settings": {"dxilc": {"arguments": "-T cs_6_0 -D SIZE=4"}}}})");
  EXPECT_THAT(diagnostics(), IsEmpty());
}

TEST_F(Published, FollowTheBatchFile) {
  save("jobs.txt", "main.hlsl -T lib_6_3 -nonsense");
  start(R"({"batch": "jobs.txt"})");
  EXPECT_THAT(stringOf(find(received_.front(), "/params/message")), HasSubstr("jobs.txt:1: unknown option"));
  open("static int x = SIZE;");
  EXPECT_THAT(diagnostics(), Not(IsEmpty()));
  save("jobs.txt", "main.hlsl -T lib_6_3 -D SIZE=4 -Fo out.dxil");
  notify("textDocument/didSave", {{"textDocument", json::object{{"uri", uriOf("jobs.txt")}}}});
  EXPECT_THAT(diagnostics(), IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out.dxil"));
}

TEST_F(Published, OfAHeaderAreThoseOfAShaderThatIncludesIt) {
  save("user.hlsl", "typedef float Real;\n#include \"part.hlsli\"\n");
  save("part.hlsli", "");
  open("Real twice(Real x) { return x * two; }", "part.hlsli");
  EXPECT_THAT(diagnostics("part.hlsli"), ElementsAre(HasSubstr("0:32-35 'two' is not declared")));
}

TEST_F(Published, SeeUnsavedHeadersAndShowTheirErrorsAtTheInclude) {
  save("outer.hlsli", "#include \"inner.hlsli\"\n");
  save("inner.hlsli", "static int x = 1;");
  open("\n#include \"outer.hlsli\"\n");
  EXPECT_THAT(diagnostics(), IsEmpty());
  open("static int x = y;", "inner.hlsli");
  EXPECT_THAT(diagnostics(),
              ElementsAre(AllOf(HasSubstr("1:9-22 in "), HasSubstr("inner.hlsli: 'y' is not declared"))));
  notify("textDocument/didClose", {{"textDocument", json::object{{"uri", uriOf("inner.hlsli")}}}});
  EXPECT_THAT(diagnostics(), IsEmpty());
  EXPECT_THAT(diagnostics("inner.hlsli"), IsEmpty());
}

} // namespace
} // namespace dxilc::lsp
