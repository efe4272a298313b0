#include "base/diagnostics_printer.h"
#include "hlsl/preprocess/preprocess.h"
#include "hlsl/syntax/parser.h"
#include "tree_printer.h"

#include <gtest/gtest.h>

namespace dxilc::syntax {
namespace {

using Cases = std::initializer_list<std::pair<std::string, std::string_view>>;

BuiltinName classify(std::string_view name, const Target& /*target*/) {
  if (name == "void" || name == "int" || name == "float" || name == "float4" || name == "dx::HitObject")
    return BuiltinName::Type;
  if (name == "vector" || name == "Buffer")
    return BuiltinName::TypeTemplate;
  return name == "dx" ? BuiltinName::Namespace : BuiltinName::Other;
}

struct Parsed {
  std::string tree;
  std::string messages;
};

Parsed parseText(std::string source, Language language = Language::Hlsl2021, bool printsTree = true) {
  preprocess::MemoryFileSystem files;
  files.add("t", std::move(source));
  SourceManager sources;
  SymbolTable symbols;
  Diagnostics diagnostics;
  Arena arena;
  Parsed parsed;
  try {
    preprocess::Output tokens = preprocess::preprocess("t", {}, files, sources, symbols, diagnostics);
    Parser parser({language, classify, {}}, symbols, arena);
    parser.parseRest(tokens, diagnostics);
    parsed.tree = printsTree ? printTree(parser.unit(), symbols) : "";
  } catch (const CompileAborted&) {
    EXPECT_TRUE(diagnostics.hasErrors());
  }
  parsed.messages = printDiagnostics(diagnostics.all(), sources, symbols, {.showSource = false});
  return parsed;
}

void expectTrees(Cases cases, Language language = Language::Hlsl2021) {
  for (const auto& [source, tree] : cases) {
    const Parsed parsed = parseText(source, language);
    EXPECT_EQ(parsed.tree, tree) << source;
    EXPECT_EQ(parsed.messages, "") << source;
  }
}

/// Parses each text as the body of a function that follows `declarations`.
void expectBodies(const std::string& declarations, Cases cases) {
  for (const auto& [body, tree] : cases) {
    const Parsed parsed = parseText(fmt::format("{} void last() {{ {} }}", declarations, body));
    EXPECT_EQ(parsed.tree.substr(parsed.tree.rfind("last() ") + 7), fmt::format("{{{}}})", tree)) << body;
    EXPECT_EQ(parsed.messages, "") << body;
  }
}

std::string repeat(std::string_view text, int count) {
  std::string result;
  while (count-- > 0)
    result += text;
  return result;
}

TEST(Parser, Expressions) {
  expectBodies("", {{"a || b && c | d ^ e & f == g < h << i + j * k;",
                     "(|| a (&& b (| c (^ d (& e (== f (< g (<< h (+ i (* j k))))))))))"},
                    {"a - b - c, d = e >>= f;", "(, (- (- a b) c) (= d (>>= e f)))"},
                    {"a ? b, c : d ? e : f = g;", "(? a (, b c) (? d e (= f g)))"},
                    {"-~!++a.b[1](2, 3)--;", "(- (~ (! (++ (post-- a.b[1](2 3))))))"},
                    {"f(1.xx, 2.5.r, 'a', \"x\" \"y\", true, this.z);", "f(1.xx 2.5f.r 97 'xy' true this.z)"},
                    {"x = sizeof(int[2]) + sizeof(y) + sizeof(int(1));",
                     "(= x (+ (+ (sizeof type:int[2]) (sizeof y)) (sizeof int{1})))"},
                    {"sample = center + tex.sample[0] + unsigned(1);",
                     "(= sample (+ (+ center tex.sample[0]) unsigned int{1}))"}});
}

TEST(Parser, TellsTypesFromValues) {
  expectBodies(
      "struct S { typedef int I; static const int k; }; struct D : S {}; namespace N { struct T {}; int v; }",
      {{"(S)-x; (y)-x; (const float[2])z; (float4(1)).x;",
        "(cast S (- x)) (- y x) (cast const float[2] z) float4{1}.x"},
       {"(N::T)-x; (N::v)-x; (::D::I)-x; (S::k)-x;", "(cast N::T (- x)) (- N::v x) (cast ::D::I (- x)) (- S::k x)"},
       {"{ int S, vector; (S)-x; vector < 1; } (S)-x;",
        "{(var int S) (var int vector) (- S x) (< vector 1)} (cast S (- x))"},
       {"(T)-x; using namespace N; (T)-x;", "(- T x) (using N) (cast T (- x))"},
       {"__decltype(1 + 2) a = (__decltype(a))3;", "(var __decltype of (+ 1 2) a = (cast __decltype of a 3))"},
       {"S S; S.x = S::I(1);", "(var S S) (= S.x S::I{1})"},
       {"float(a) = 1; float(a).x;", "(var float a = 1) float{a}.x"},
       {"(dx::HitObject)-x; dx::HitObject::Make();", "(cast dx::HitObject (- x)) dx::HitObject::Make()"},
       {"Unknown a; Unknown<int> b; (Unknown)c;", "(var Unknown a) (var Unknown<type:int> b) (cast Unknown c)"}});
  expectTrees(
      {{"struct A { int f() { return (I)-g<1>(); } typedef int I; template <int N> int g(); }; int A::h() { (I)-1; }",
        "(record A: {(fn int f() {(return (cast I (- g<1>())))}) (typedef int I) <int:N=_>(fn int g())}) (fn int "
        "A::h() {(cast I (- 1))})"}});
}

TEST(Parser, TellsArgumentsFromComparisons) {
  expectBodies(
      "template <int N> int f(); struct S { template <int N> int m(); }; template <class T> struct B { typedef T I; };",
      {{"f<1>(a); g < 1 > (a);", "f<1>(a) (> (< g 1) a)"},
       {"f<(1 > 2)>(); f<8 >> 1>(); f<a < b>();", "f<(> 1 2)>() f<(>> 8 1)>() f<(< a b)>()"},
       {"b.Load<vector<int, 2> >(0); s.m<2>(); s.m < 2; t.template n<3>();",
        "b.Load<type:vector<type:int 2>>(0) s.m<2>() (< s.m 2) t.n<3>()"},
       {"g(v.x < float(1), y > (z));", "g((< v.x float{1}) (> y z))"},
       {"B<B<int> >::I(1); B<int>::k < 2; typename U::I i;",
        "B<type:B<type:int>>::I{1} (< B<type:int>::k 2) (var U::I i)"}});
  expectTrees({{"Buffer<vector<int, 4>> b;", "(var Buffer<type:vector<type:int 4>> b)"}}, Language::Hlsl202x);
}

TEST(Parser, Statements) {
  expectBodies("", {{"if (a) if (b) c; else d;", "(if a (if b c d) _)"},
                    {"[branch] if (int i = 1) ; else [flatten] if (b) discard; else return;",
                     "@.branch()(if (var int i = 1) ; @.flatten()(if b discard (return _)))"},
                    {"[unroll(2)] for (int i = 0, j; i; ++i) continue; for (;;) break;",
                     "@.unroll(2)(for (var int i = 0) (var int j) i (++ i) continue) (for _ _ _ break)"},
                    {"do a; while (b); while (c) {}", "(do a b) (while c {})"},
                    {"switch (a) { case 1: case E::x: b; default: break; } switch (a) case 2: c;",
                     "(switch a {1: E::x: b _: break}) (switch a {2: c})"}});
}

TEST(Parser, Declarations) {
  expectTrees(
      {{"static const unsigned a[2][] = {{1,}, {}}, b; float const precise;",
        "(var const unsigned static int a[2][_] = {{1} {}}) (var const unsigned static int b) (var const float "
        "precise)"},
       {"[[vk::binding(0, ?)]] Buffer<unorm float4> b : register(T3, space2) : register(ps, t1[2]) : register(space4);",
        "@vk.binding()(var Buffer<type:unorm float4> b:/t3/2:ps/t1/0+2:/_0/4)"},
       {"cbuffer C : register(b1) { float a : packoffset(c2.z); }", "(buffer C:/b1/0 (var float a:c2.2))"},
       {"[numthreads(8, 1, 1)] export void f(void); float g(out vertices int v[3], sample float : S, int = 1)[2] : T "
        "{}",
        "@.numthreads(8 1 1)(fn export void f()) (fn float g((var out vertices int v[3]) (var sample float :S) (var "
        "int  = 1))[2]:T {})"},
       {"struct [raypayload] P { int a : read(caller, miss) : write(); int b : 3, : 2; } p;",
        "@.raypayload()(record P: {(var int a:r02:w) (var int b bits 3) (var int  bits 2)}) (var P p)"},
       {"class C : A, B { int operator[](int) const; int operator()(); operator float(); };",
        "(record C:A B {(op int operator[]((var int ))const) (op int operator()()) (op float operator())})"},
       {"enum class E : int { a, b = 2, }; typedef struct { int x; } T[2]; using U = T;",
        "(enum E:int a=_ b=2) (record : {(var int x)}) (typedef  T[2]) (typedef T U)"},
       {"template <class T = int, T N = 2> struct S {}; template <class T> struct S<T, 1> {}; template <> void "
        "f<int>();",
        "<:T=type:int T:N=2>(record S: {}) <:T=_>(record S<type:T 1>: {}) <>(fn void f<type:int>())"},
       {"namespace N { _Static_assert(1, \"one\"); }", "(namespace N (assert 1 one))"},
       {"int a;\n#pragma pack_matrix(row_major)\nint b;\n#pragma pack_matrix(column_major)\nint c;",
        "(var int a) (var int/row b) (var int/column c)"}});
}

TEST(Parser, SkipsEffectSyntax) {
  const Parsed parsed = parseText(
      "int a < int x = 1; > = 2; S b { F = 1; }; S c = sampler_state { T = <t>; }; technique10 T { pass P { } }");
  EXPECT_EQ(parsed.tree, "(var int a = 2) (var S b) (var S c)");
  EXPECT_EQ(parsed.messages.find("error"), std::string::npos);
  EXPECT_NE(parsed.messages.find("[-Weffects-syntax]"), std::string::npos);
}

TEST(Parser, GoesOnAfterErrors) {
  const Parsed parsed = parseText(
      "int a = ;\nstruct S { int b c; int d; }\nvoid f() {\n  for (x +; y; z) { w; }\n  e\n  g(;\n  h;\n}\n}\nint i;");
  EXPECT_EQ(parsed.messages, "t:9:1: error: this '}' closes nothing\n"
                             "t:1:9: error: expected an expression, but found ';'\n"
                             "t:2:17: error: the declaration needs a ';' at its end\n"
                             "t:2:29: error: the type's definition needs a ';' at its end\n"
                             "t:4:11: error: expected an expression, but found ';'\n"
                             "t:5:4: error: the expression needs a ';' at its end\n"
                             "t:6:5: error: expected an expression, but found ';'\n");
  EXPECT_EQ(parsed.tree, "(var int a = <error>) (record S: {(var int d)}) "
                         "(fn void f() {(for (+ x <error>) <error> <error> {w}) e g(<error>) h}) (var int i)");
}

TEST(Parser, KeepsWhatIsHalfWritten) {
  for (const auto& [body, tree] : Cases{{"a.", "a."},
                                        {"int a = b.\nint c;", "(var int a = b.) (var int c)"},
                                        {"f(a, g(b", "f(a g(b <error>) <error>)"},
                                        {"if (a { int b = a[", "(if a {(var int b = a[<error>])} _)"}})
    EXPECT_EQ(parseText("void f(int a) { " + body).tree, fmt::format("(fn void f((var int a)) {{{}}})", tree));
}

TEST(Parser, NamesEachFault) {
  const auto expectErrors = [](Language language, Cases cases) {
    for (const auto& [source, message] : cases)
      EXPECT_PRED_FORMAT2(testing::IsSubstring, std::string(message), parseText(source, language).messages);
  };
  expectErrors(Language::Hlsl2021, {{"long a;", "reserves the word 'long'"},
                                    {"int* a;", "has no pointers"},
                                    {"int a = &b;", "no unary '&'"},
                                    {"float line;", "belongs before the type"},
                                    {"int a = 1.f16;", "needs -enable-16bit-types"},
                                    {"struct [payload] P {};", "the name of an attribute"},
                                    {"int float;", "expected a name"},
                                    {"int a = \"b;", "has no closing \""},
                                    {"Buffer<vector<int, 4>> b;", "write '> >'"},
                                    {"int a : register(x0);", "register type must be"},
                                    {"int a : register(t4294967296);", "register number must be"},
                                    {"int a : packoffset(c0.xy);", "one letter of xyzw"},
                                    {"struct S { int a = 1; };", "'static const' member"},
                                    {"struct S { S() {} };", "no constructors"},
                                    {"template <class... T> void f();", "variadic templates"},
                                    {"void f() { a: ; }", "has no labels"},
                                    {"void f() { void g() {} }", "within another"},
                                    {"void f() {", "before the end of the file"}});
  expectErrors(Language::Hlsl2018, {{"template <class T> void f();", "reserves the word 'template'"},
                                    {"struct S { int a : 1; };", "bit-fields need"}});
  expectErrors(Language::Hlsl2016, {{"enum E {};", "enums need"}});
}

TEST(Parser, LimitsNestingButNotLength) {
  const auto messagesOf = [](const std::string& body) {
    return parseText("void f() {" + body + "}", Language::Hlsl2021, false).messages;
  };
  for (const std::string_view opener :
       {"(", "{", "-", "(int)", "a=", "a?b:", "a[", "vector<", "if(a)", "struct S{", "sizeof "})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "nested more than", messagesOf(repeat(opener, 2100))) << opener;
  for (const std::string_view link : {"a+", "a,", "a.", "if(a);else "})
    EXPECT_EQ(messagesOf(repeat(link, 20000) + "a;"), "") << link;
}

TEST(Parser, SurvivesEveryMissingToken) {
  const std::string source =
      "template < class T > struct S : B { T m : 2 ; T operator + ( T a [ 2 ] ) { return ( T ) a . f < T > ( 1 ) ; } } "
      "; "
      "namespace N { enum E { a = 1 } ; cbuffer C : register ( b0 ) { int x < int y ; > ; } } "
      "[ a ( 1 ) ] void f ( ) { for ( int i = { 1 } ; i ; ) switch ( i ) { case 1 : do ; while ( 0 ) ; } }";
  for (size_t at = source.find(' '); at != std::string::npos; at = source.find(' ', at + 1)) {
    parseText(source.substr(0, at));
    const size_t previous = source.rfind(' ', at - 1) + 1;
    if (std::string_view("(){}").find(source[previous]) == std::string_view::npos)
      continue;
    EXPECT_NE(parseText(source.substr(0, previous) + source.substr(at)).messages.find("error"), std::string::npos)
        << previous;
  }
}

} // namespace
} // namespace dxilc::syntax
