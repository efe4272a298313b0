// The limits of docs/limits.md that the parser, the checker and lowering keep.

#include "lower/snippet.h"

namespace dxilc::test {
namespace {

/// The pattern for each number below `count`: {0} is the number, and {1} the next.
std::string repeat(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

struct Excess {
  std::string declarations;
  std::string body;
  std::string_view message;
};

void expectLocatedErrors(std::initializer_list<Excess> rows) {
  for (const Excess& row : rows) {
    const std::string printed = diagnosticsOf(snippet(row.declarations, row.body));
    EXPECT_TRUE(printed.starts_with("test.hlsl:") && printed.find(row.message) != std::string::npos)
        << row.message << "\n"
        << printed.substr(0, 400);
  }
}

std::string doubledStructs(int levels) {
  return "struct S0 { int a; float b; };" + repeat(levels, "struct S{1} {{ S{0} a, b; }};");
}

TEST(Chains, OfOperatorsMayBeOfAnyLength) {
  expectOutput("", "int x = N(1); put(x" + repeat(200'000, "+x") + ");", {200'001});
  expectOutput("static const int n = 0" + repeat(5000, "+1") + "; static const int2 one = 1;",
               "int a[(one" + repeat(5000, "+one") + ").y]; put(sizeof(a) / 4 - n);", {1});
  expectOutput("", "int x = N(0); put((x++" + repeat(5000, ",x++") + "));", {5000});
}

TEST(Chains, OfLogicStopAtTheOperandThatDecides) {
  expectOutput("",
               "int x = N(0); if (++x" + repeat(3000, " && ++x != 2500") + ") put(-1); put(x);" + "bool b = x-- == 0" +
                   repeat(3000, " || x-- == 0") + "; put(b); put(x);",
               {2500, 1, -1});
}

TEST(Chains, OfElseIfMayBeOfAnyLength) {
  expectOutput("int f(int x, out int y) {" +
                   repeat(1100, "if (x == {0}) y = {1}; else if (x < 0 && end++) return 7; else ") +
                   "y = -1; return 0; }",
               "int y; put(f(N(1000), y)); put(y); f(N(1100), y); put(y);", {0, 1001, -1});
}

TEST(Limits, OfNesting) {
  const int many = 20'000;
  expectLocatedErrors({
      {"", "put(" + repeat(many, "(") + "1" + repeat(many, ")") + ");", "the source is nested more than 1024 deep"},
      {"", repeat(many, "{{") + repeat(many, "}}"), "the source is nested more than 1024 deep"},
      {"", "put(" + repeat(many, "~") + "1);", "the source is nested more than 1024 deep"},
      {"", "put(" + repeat(many, "end ? 1 : ") + "0);", "the source is nested more than 1024 deep"},
      {"", "put(end" + repeat(many, ".x") + ");", "the code nests more than 2048 levels deep"},
      {"", "put(0" + repeat(many, "+(end ? 1 : 2)") + ");", "the code nests more than 2048 levels deep"},
      {"void f0() {}" + repeat(3000, "void f{1}() {{ f{0}(); }}"), "f3000();",
       "calls, statements and expressions are nested more than 4096 deep"},
      {"", "switch (end) {" + repeat(9000, "case {0}: ++end;") + "}",
       "branches, loops and cases that fall through are nested more than 8192 deep"},
      {"int2 a0[2];", repeat(2000, "int2 a{1}[2] = (int2[2])(float[4])a{0};"),
       "swizzles and casts are nested more than 2048 deep"},
  });
}

TEST(Limits, OfTemplates) {
  expectLocatedErrors({
      {"template <int K> struct S { static const int v = S<K + 1>::v; };", "put(S<0>::v);",
       "templates are instantiated more than 256 levels deep"},
      {"template <int K> int f() { return f<K + 1>(); }", "f<0>();",
       "templates are instantiated more than 256 levels deep"},
      {"template <int K> struct A {};", "A<0> " + repeat(100'001, "a{0}; A<{1}> ") + "a;",
       "there are more than 100000 instances of templates"},
  });
  expectOutput("template <int K> struct A { static const int v = K + 1; };",
               "put(" + repeat(60, "A<") + "0" + repeat(60, ">::v") + ");", {60});
}

TEST(Limits, OfTypes) {
  expectLocatedErrors({
      {doubledStructs(40), "", "the struct is too large"},
      {"struct S0 {};" + repeat(300, "struct S{1} : S{0} {{}};"), "", "too deeply nested"},
      {"static int a[100000][100000];", "", "the array is too large"},
      {"", "int a" + repeat(300, "[1]") + ";", "an array may have at most 256 dimensions"},
      {"", "int a[20000000];",
       "a variable of type 'int[20000000]' is too large; the limits are 16777216 scalars and 65536 fields"},
      {doubledStructs(16), "S16 s;", "65536 fields"},
      {doubledStructs(20), "Out.Store(0, (S20)0);", "a value of type 'S20' is too large; the limit is 1048576 scalars"},
      {"int4 a[5000];", "put(a[end].x);", "at most 65536"},
  });
}

TEST(Limits, OfWork) {
  expectLocatedErrors({
      {doubledStructs(30) + "struct T { S29 a, b; }; T f(S30 s) { return (T)s; }", "",
       "the code takes more than 16777216 steps to check"},
      {"void f0() { return; int x" + repeat(5000, ", x{0}") + "; }" + repeat(60, "void f{1}() {{ f{0}(); f{0}(); }}"),
       "f60();",
       "the shader is too large once its calls are expanded; the limits are 4194304 instructions and 16777216 steps"},
      {"", "uint x = 0; [unroll] for (uint i = 0; i < 1e30; ++i) {" + repeat(1000, "x = x * 3 + i;") + "} put(x);",
       "could not unroll loop"},
      {"", "int2 v = 0;" + repeat(10'001, "end = v;"), "too many warnings; the rest are not shown"},
  });
}

TEST(Cycles, AreErrors) {
  expectLocatedErrors({
      {"namespace a {} namespace b { using namespace a; } namespace a { using namespace b; }", "put(a::y);",
       "not a member"},
      {"static const int a = a + 1; static int b[a];", "", "must be a constant expression"},
  });
}

} // namespace
} // namespace dxilc::test
