#include "lsp/client.h"

namespace dxilc::lsp {
namespace {

class Navigation : public LspTest {
protected:
  Strings definition(std::string text) {
    open(std::move(text));
    return placesOf(ask("definition"));
  }
  Strings renamed(std::string text, std::string_view newName = "other") {
    open(std::move(text));
    return rename(newName);
  }
  static auto isRefused(const char* reason) { return ElementsAre(HasSubstr(reason)); }
};

TEST_F(Navigation, FindsDefinitions) {
  save("a.hlsli", "\nstatic int x;");
  EXPECT_THAT(definition("#include \"a.hlsli\"\nstatic int y = $x;"), ElementsAre("a.hlsli:1:11"));
  EXPECT_THAT(definition("#include \"a.$hlsli\""), ElementsAre("a.hlsli:0:0"));
  EXPECT_THAT(definition("int f(int); int f(float);\nint g() { return f$(1); }\nint f(int) { return 1; }"),
              ElementsAre("main.hlsl:2:4"));
  EXPECT_THAT(definition("#define A 1\n#undef A\n#define A 2\nstatic int x = $A;"), ElementsAre("main.hlsl:2:8"));
  EXPECT_THAT(definition("#define DECLARE(n) int n##_id;\nDECLARE(a)\nint f() { return $a_id; }"),
              ElementsAre("main.hlsl:1:8"));
  EXPECT_THAT(
      definition("struct S { int m; };\ntemplate <class T> int f(T t) { return t.$m; }\nint g(S s) { return f(s); }"),
      ElementsAre("main.hlsl:0:15"));
}

TEST_F(Navigation, CrossesHeadersMacrosAndShaders) {
  save("a.hlsli", "int f();\n#define CALL f()\n");
  save("b.hlsl", "#include \"a.hlsli\"\nint f() { return 1; }\nstatic int b = CALL;");
  save("unrelated.hlsl", "int f();");
  open("#include \"a.hlsli\"\nstatic int a = $f();");
  const auto all = ElementsAre("a.hlsli:0:4", "a.hlsli:1:13", "b.hlsl:1:4", "main.hlsl:1:15");
  EXPECT_THAT(placesOf(ask("references")), all);
  EXPECT_THAT(rename("g"), all);
  const json::value uses =
      request("textDocument/references", {{"context", json::object{{"includeDeclaration", false}}}});
  EXPECT_THAT(placesOf(uses.at("result")), ElementsAre("a.hlsli:1:13", "main.hlsl:1:15"));
  EXPECT_EQ(ask("documentHighlight").as_array().size(), 1U);
}

TEST_F(Navigation, RenamesEachDeclarationOfAThing) {
  using testing::SizeIs;
  EXPECT_THAT(renamed("struct $S; struct S { S m(); }; S S::m() { S s; return s; }"), SizeIs(6));
  EXPECT_THAT(renamed("namespace $n { int a; } namespace n { int b; } using n::a;"), SizeIs(3));
  EXPECT_THAT(renamed("namespace n { int $f(); } using n::f; static int x = f();"), SizeIs(3));
  EXPECT_THAT(renamed("template <class T> struct $S {}; template <> struct S<int> {}; static S<int> s;"), SizeIs(3));
  EXPECT_THAT(renamed("template <class T> T $f(T t); template <> int f(int t) { return f(1.f); }"), SizeIs(3));
  EXPECT_THAT(renamed("template <class $T> T f(T t) { return (T)t; } static int x = f(1);"), SizeIs(4));
  EXPECT_THAT(renamed("template <class T> struct S { T $m(); }; template <class T> T S<T>::m() { return 0; }"),
              SizeIs(2));
  EXPECT_THAT(renamed("struct S { static int $v; }; int S::v = 1;"), SizeIs(2));
  EXPECT_THAT(renamed("#define $A 1\n#define B A\n#define C(A) A\n#if 0\nA\n#elif defined(A)\n#endif"), SizeIs(4));
  EXPECT_THAT(renamed("int f(int $a) { { int a; } return a; }\n#if 0\na\n#endif"), SizeIs(2));
}

TEST_F(Navigation, RenamesInTextThatOnlyAnotherJobReads) {
  save("jobs.txt", "main.hlsl -T lib_6_3\nmain.hlsl -T lib_6_3 -D B");
  start(R"({"batch": "jobs.txt"})");
  EXPECT_THAT(renamed("static int $a;\n#ifdef B\nstatic int b = a;\n#endif"),
              ElementsAre("main.hlsl:0:11", "main.hlsl:2:15"));
}

TEST_F(Navigation, FollowsAMacroFromUnreadTextToOtherShaders) {
  save("a.hlsli", "#ifdef B\nstatic int b = A;\n#endif\n");
  save("b.hlsl", "#define A 2\n#define B\n#include \"a.hlsli\"\n");
  EXPECT_THAT(renamed("#define $A 1\n#include \"a.hlsli\"\n"),
              ElementsAre("a.hlsli:1:15", "b.hlsl:0:8", "main.hlsl:0:8"));
}

TEST_F(Navigation, RefusesARenameThatMayBeWrong) {
  start(R"({"arguments": "-T cs_6_0 -E run -D SIZE=1"})");
  EXPECT_THAT(renamed("static int a = $abs(1);"), isRefused("built in"));
  EXPECT_THAT(renamed("static int $a;", "1a"), isRefused("cannot be a name"));
  EXPECT_THAT(renamed("static int $a;", "for"), isRefused("cannot be a name"));
  EXPECT_THAT(renamed("static int a = $SIZE;"), isRefused("defined by an option"));
  EXPECT_THAT(renamed("void $run() {}"), isRefused("the options of"));
  EXPECT_THAT(renamed("static int $a, other;"), isRefused("would clash"));
  EXPECT_THAT(renamed("static int $a; int f(int other) { return a; }"), isRefused("would clash"));
  EXPECT_THAT(renamed("float $f(float x); static float y = f(1.f);", "abs"), isRefused("would clash"));
  EXPECT_THAT(renamed("#define $A 1\n#define F(other) A"), isRefused("already a name"));
  EXPECT_THAT(renamed("static int $a;\n#if 0\nint b = a;\n#endif"),
              isRefused("main.hlsl:3, in code that no shader checks"));
  EXPECT_THAT(renamed("#define GET(n) n##_id\nstatic int $a_id, b = GET(a);"), isRefused("with ##"));
  EXPECT_THAT(renamed("#define USE a\nint f(int $a) { return USE; } int g(int a) { return USE; }"),
              isRefused("something else"));
  EXPECT_THAT(renamed("void $f() {} [patchconstantfunc(\"f\")] void g() {}"), isRefused("a string"));
}

} // namespace
} // namespace dxilc::lsp
