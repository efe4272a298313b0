#include "base/diagnostics_printer.h"
#include "hlsl/preprocess/literals.h"
#include "hlsl/preprocess/preprocess.h"
#include "hlsl/preprocess/token_cache.h"

#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <unistd.h>

namespace dxilc::preprocess {
namespace {

using namespace std::string_literals;
using testing::IsSubstring;

struct Preprocessed {
  /// The tokens, with one space between them.
  std::string tokens;
  std::string text;
  std::string messages;
  Output output;
  std::vector<SourceLoc> places;
};

struct Kept {
  SymbolTable symbols;
  TokenCache tokens;
};

Preprocessed runOn(FileSystem& files, const std::string& path, const Options& options = {}, DiagnosticStyle style = {},
                   Kept* kept = nullptr) {
  SourceManager sources;
  SymbolTable ownSymbols;
  SymbolTable& symbols = kept ? kept->symbols : ownSymbols;
  Diagnostics diagnostics;
  Preprocessed result;
  try {
    result.output = preprocess(path, options, files, sources, symbols, diagnostics, kept ? &kept->tokens : nullptr);
    result.places.assign(result.output.places.begin(), result.output.places.end());
    for (const Token& token : result.output.tokens)
      if (!token.is(TokenKind::End))
        result.tokens.append(result.tokens.empty() ? "" : " ").append(spellingOf(token, symbols));
    result.text = printPreprocessed(result.output, sources, symbols);
  } catch (const CompileAborted&) {
    EXPECT_TRUE(diagnostics.hasErrors());
  }
  result.messages = printDiagnostics(diagnostics.all(), sources, symbols, style);
  return result;
}

using Files = std::initializer_list<std::pair<std::string_view, std::string>>;

Preprocessed run(std::string source, Files headers = {}, const Options& options = {}, DiagnosticStyle style = {}) {
  MemoryFileSystem files;
  files.add("main.hlsl", std::move(source));
  for (const auto& [path, text] : headers)
    files.add(path, text);
  return runOn(files, "main.hlsl", options, style);
}

/// Checks each source's tokens, and that its printed form gives the same tokens again.
void expectTokens(std::initializer_list<std::pair<std::string, std::string_view>> cases) {
  for (const auto& [source, tokens] : cases) {
    const Preprocessed result = run(source);
    EXPECT_EQ(result.tokens, tokens) << source;
    EXPECT_EQ(result.messages, "") << source;
    EXPECT_EQ(run(result.text).tokens, tokens) << result.text;
  }
}

std::string repeat(std::string_view text, int count) {
  std::string result;
  while (count-- > 0)
    result += text;
  return result;
}

/// Each `{}` is the number of its repeat.
std::string numbered(std::string_view pattern, int count) {
  std::string result;
  for (int number = 0; number < count; ++number)
    result += fmt::format(fmt::runtime(pattern), number);
  return result;
}

TEST(Lexer, CutsTokens) {
  expectTokens({{"a+++b<<=c>>d...e->f::g!=h", "a ++ + b <<= c >> d ... e -> f :: g != h"},
                {"1.xxx 1.0.rr 2.f.x 1e+5+1 0xe+1 .5h 1.#INF", "1 . xxx 1.0 . rr 2.f . x 1e+5 + 1 0xe + 1 .5h 1.#INF"},
                {R"("a\"//b" '\'' "\\" x)", R"("a\"//b" '\'' "\\" x)"},
                {"a/*/ b */c// d \\\n e\nf/**/g", "a c f g"},
                {"ab\\\ncd +\\\r\n= \"x\\\ny\" 1\\\n\\\n2 z\\\n w", "abcd += \"xy\" 12 z w"},
                {"a\xC2\xA0z\0y\x1a"s, "a z y"},
                {"", ""}});
}

TEST(Lexer, ReadsFilesAsUsersSaveThem) {
  expectTokens({{"#define A 1\rA // c\rb", "1 b"},
                {"\xEF\xBB\xBF#define A 1\r\nA // caf\xE9\r\n/* \xFF */ b", "1 b"},
                {"\xFF\xFE"s + "a\0 \0\"\0\xE9\0\"\0"s, "a \"\xC3\xA9\""},
                {"\xFE\xFF"s + "\0a\0\n\0b"s, "a b"}});
}

TEST(Macros, Expand) {
  expectTokens(
      {{"#define A B A\n#define B A b\nA", "A b A"},
       {"#define F(x) [x]\nF F(1) F((a,b)) F() F\n(\n2)", "F [ 1 ] [ ( a , b ) ] [ ] [ 2 ]"},
       {"#define F(x) x+G\n#define G(x) F(x)\nF(1)(2)", "1 + 2 + G"},
       {"#define F(x) x\n#define N F(N)\nF(F(N))", "N"},
       {"#define P (x)\n#define E()e\nP E()", "( x ) e"},
       {"#define S(x) #x\n#define X(x) S(x)\n#define V 7\nS( a  +\n\"\\n\" ) S(V) X(V) S()",
        R"("a + \"\\n\"" "V" "7" "")"},
       {"#define C(a,b,c) a##b##c\n#define xy 5\nC(x,,y) C(,,) C(1 2,3,4 5) C(<,<,=) C(,,z)", "5 1 234 5 <<= z"},
       {"#define V(a,...) f(a,##__VA_ARGS__) #__VA_ARGS__\nV(1) V(1,2,3)", R"(f ( 1 ) "" f ( 1 , 2 , 3 ) "2,3")"},
       {"#define N(rest...) {rest}\nN(a,b) N()", "{ a , b } { }"},
       {"#define F(x) x\nF(\n#ifdef F\na\n#else\nb\n#endif\n#undef F\n) F", "a F"},
       {"#define M -\n#define I(x) x\n-M I(a)I(b) I(/)/ I(.)I(1)", "- - a b / / . 1"},
       {"#define A 1 /* two\nlines */ + 2 // c\n#define A 1 + 2\nA", "1 + 2"},
       {"__LINE__\n#define L __LINE__\nL __FILE__ __COUNTER__ __COUNTER__\n#line 70 \"a\\\\b\"\nL __FILE__",
        R"(1 3 "main.hlsl" 0 1 70 "a\\b")"}});
}

TEST(Macros, FollowOptions) {
  Options options{.target = {Stage::Mesh, {6, 6}, {1, 9}, true}, .language = Language::Hlsl2018};
  options.defines = {"A", "B=", "C=x=y", "F(x)=x x", "__SHADER_TARGET_MAJOR=6"};
  const Preprocessed result = run(
      "A B C F(z) __HLSL_VERSION __SHADER_TARGET_STAGE __SHADER_STAGE_MESH __SHADER_TARGET_MINOR __HLSL_ENABLE_16_BIT",
      {}, options);
  EXPECT_EQ(result.tokens, "1 x = y z z 2018 13 13 6 1");
  EXPECT_EQ(result.messages, "");

  const std::string paste = "#define N 3\n#define T(n) t##n\nT(N)";
  EXPECT_EQ(run(paste).tokens, "tN");
  EXPECT_EQ(run(paste, {}, {.legacyMacroExpansion = true}).tokens, "t3");
  EXPECT_EQ(run("#line 9\n__LINE__", {}, {.ignoreLineDirectives = true}).tokens, "2");

  const Output captured = run("#define U \"UAV(u0)\"\n#define RS \"CBV(b0),\" U\n", {}, {.capturedMacro = "RS"}).output;
  EXPECT_EQ(captured.capturedMacro.value_or(CapturedMacro{}).text, "CBV(b0),UAV(u0)");
}

TEST(Conditionals, Evaluate) {
  for (const std::string condition :
       {"1 + 2 * 3 == 7", "-7 / 2 == -3 && -7 % 2 == -1", "-1 < 0 && -1 > 0u", "(-8 >> 1) == -4 && 1 << 40 > 0",
        "0x10 == 020 && 0b11 == 3 && 'a' == 97", "!(0 && 1 / 0) && (1 || 1 % 0) && (1 ? 2 : 1 / 0) == 2",
        "~0 == -1 && (5 & 3 | 8 ^ 1) == 9", "true && !false && !UNKNOWN", "defined A && defined(F) && !defined(B)",
        "F(A) == 3 && HAS_A", "(-9223372036854775807 - 1) / -1",
        "__has_include(\"main.hlsl\") && !__has_include(<no/such.h>)"})
    expectTokens(
        {{"#define A 2\n#define F(x) (x + 1)\n#define HAS_A defined(A)\n#if " + condition + "\nyes\n#else\nno\n#endif",
          "yes"}});
}

TEST(Conditionals, SkipInactiveText) {
  expectTokens(
      {{"#if 0\n#if (\n#else\n#error no\n#endif\ndon't\n#bogus\n#elif 1\na\n#elif 1/0\nb\n#else\nc\n#endif", "a"},
       {"#ifdef X\n/*\n#endif\n*/ \"/*\" x \\\n#endif\n/**/ # /**/ else\nb\n#endif\n#\nc", "b c"}});
}

TEST(Includes, AreSoughtInOrder) {
  const Files headers = {{"a/one.h", "#include \"two.h\"\n#include \"b/deep.h\"\n#include <two.h>"},
                         {"a/two.h", "beside"},
                         {"a/b/deep.h", "#include \"two.h\"\n#include \"top.h\"\n#include \"lib.h\""},
                         {"top.h", "top"},
                         {"two.h", "wrong"},
                         {"inc/two.h", "angled"},
                         {"inc/lib.h", "lib __INCLUDE_LEVEL__"}};
  const Options options{.includeFolders = {"none", "inc/"}};
  EXPECT_EQ(run("#include \"a\\one.h\"\nend", headers, options).tokens, "beside beside top lib 3 angled end");
  EXPECT_EQ(run("#define Q \"top.h\"\n#define A <two.h>\n#include Q\n#include A", headers, options).tokens,
            "top angled");
}

TEST(Includes, AreSkippedOnlyIfGuarded) {
  const auto twice = [](std::string header, std::string_view between = "") {
    const Preprocessed result =
        run(fmt::format("#include \"h\"\n{}\n#include \"x/../h\"", between), {{"h", std::move(header)}});
    return fmt::format("{}: {}", result.output.inclusions.size(), result.tokens);
  };
  EXPECT_EQ(twice("#pragma once\na"), "1: a");
  EXPECT_EQ(twice("_Pragma(\"once\") a"), "1: a");
  EXPECT_EQ(twice("// c\n#ifndef G\n#define G\na\n#endif // G\n"), "1: a");
  EXPECT_EQ(twice("#if !defined(G)\n#define G\na\n#endif"), "1: a");
  EXPECT_EQ(twice("#ifndef G\n#define G\na\n#endif", "#undef G"), "2: a a");
  EXPECT_EQ(twice("#ifndef G\n#define G\na\n#endif\nb"), "2: a b b");
  EXPECT_EQ(twice("b\n#ifndef G\n#define G\na\n#endif"), "2: b a b");
  EXPECT_EQ(twice("#ifndef G\n#define G\na\n#else\nb\n#endif"), "2: a b");
}

TEST(Includes, OnDiskIgnoreCaseAndSeeThroughLinks) {
  const std::filesystem::path root =
      std::filesystem::path(testing::TempDir()) / fmt::format("dxilc-includes-{}", getpid());
  std::filesystem::create_directories(root / "Lib");
  std::filesystem::create_directory_symlink("Lib", root / "link");
  std::ofstream(root / "Lib/Once.h") << "#pragma once\nonce";
  std::ofstream(root / "main.hlsl") << "#include \"lib\\ONCE.H\"\n#include \"link/Once.h\"\n#include \"Lib\"\n";
  DiskFileSystem disk;
  EXPECT_PRED_FORMAT2(IsSubstring, "main.hlsl:3:10: error: cannot find the header 'Lib'",
                      runOn(disk, root / "main.hlsl").messages);
  std::ofstream(root / "main.hlsl") << "#include \"lib\\ONCE.H\"\n#include \"link/Once.h\"\n";
  EXPECT_EQ(runOn(disk, root / "main.hlsl").tokens, "once");

  std::filesystem::create_directories(root / "LIB");
  std::filesystem::create_symlink("Once.h", root / "Lib/once.h");
  std::ofstream(root / "LIB/other.h") << "other";
  EXPECT_EQ(runOn(disk, root / "main.hlsl").tokens, "once");
  std::ofstream(root / "LIB/once.H") << "second";
  EXPECT_PRED_FORMAT2(IsSubstring,
                      fmt::format("'{0}/lib/ONCE.H' could be '{0}/LIB/once.H' or '{0}/Lib/Once.h'; write the name with "
                                  "the letter case of one of them",
                                  root.string()),
                      runOn(disk, root / "main.hlsl").messages);
  std::ofstream(root / "main.hlsl") << "#include \"LIB/once.H\"\n#include \"lib/OTHER.h\"\n";
  EXPECT_EQ(runOn(disk, root / "main.hlsl").tokens, "second other");
  std::filesystem::remove_all(root);
}

TEST(TokenCache, ChangesNoResultAsMacrosAndFilesChange) {
  const std::string headers[] = {
      "#if A\n a F(1,\n#ifdef B\n2\n#else\n3\n#endif\n) b\\\nc \"s\" # x\n#else\n  F __LINE__\n#warning w\n#endif\nF",
      "#if A\n a F(1,\n#ifdef B\n4\n#else\n5\n#endif\n) b\\\nd \"s\" # x\n#else\n  F __LINE__\n#warning w\n#endif\nF",
      "#line 9\nx _Pragma(\"message(\\\"m\\\")\") F(1) y /* open", ""};
  Kept cache;
  for (const std::string& header : headers)
    for (const char* define : {"A=1", "A=1", "A=1", "A=0", "B", "A=0"}) {
      const auto runWith = [&](Kept* kept) {
        MemoryFileSystem files;
        files.add("main.hlsl", "#define F(x, y) y x\n#include \"h\"\n#define A 2\n#include \"h\"\n(7, 8) end");
        files.add("h", header);
        const Preprocessed result = runOn(files, "main.hlsl", {.defines = {define}}, {}, kept);
        std::string all = result.text + result.messages;
        for (const Token& token : result.output.tokens)
          appendFormat(all, " {}:{}{}", static_cast<u32>(result.places[indexOfToken(token.loc)]), token.startsLine,
                       token.followsSpace);
        return all;
      };
      EXPECT_EQ(runWith(&cache), runWith(nullptr)) << header << define;
    }
  EXPECT_NE(cache.tokens.recognize({"./h", ""}), nullptr);
  EXPECT_EQ(cache.tokens.recognize({"./h", "changed"}), nullptr);
}

TEST(Printing, KeepsLinesAndPragmas) {
  EXPECT_EQ(run("a\n\n  b(c)\n#pragma pack_matrix(row_major)\n#include \"h\"\nd", {{"h", "e"}}).text,
            "#line 1 \"main.hlsl\"\na\n\n  b(c)\n#pragma pack_matrix(row_major)\n#line 1 \"./h\"\ne\n#line 6 "
            "\"main.hlsl\"\nd\n");
}

TEST(Messages, ShowTheIncludeAndMacroTrails) {
  EXPECT_EQ(run("\n#include \"h\"", {{"h", "#define J(a) a ## +\r\n#define K J(x)\r\n\t/*\xC3\xA9*/ K\r\n"}}).messages,
            "In file included from main.hlsl:2:\n"
            "./h:3:9: error: '##' joins its operands into 'x+', which is not one token\n\t/*\xC3\xA9*/ K\n\t      ^\n"
            "./h:2:11: note: expanded from macro 'K'\n#define K J(x)\n          ^\n"
            "./h:1:16: note: expanded from macro 'J'\n#define J(a) a ## +\n               ^~\n");
  EXPECT_EQ(
      run("#line 7 \"x\"\n#warning \x1b[2J", {}, {}, {.format = DiagnosticFormat::Msvc, .showSource = false}).messages,
      "x(7,2): warning: ?[2J [-W#warnings]\n");
  EXPECT_PRED_FORMAT2(IsSubstring, "\x1b[1;31merror: ", run("#error", {}, {}, {.color = true}).messages);
}

TEST(Messages, StopShowingWarningsThatAreTooLong) {
  const std::string messages =
      run("#line 1 \"" + repeat("x", 100'000) + "\"\n" + repeat("#warning a\n", 1000) + "#error last").messages;
  EXPECT_LT(messages.size(), 9U << 20);
  EXPECT_NE(messages.find("the rest are not shown"), std::string::npos);
  EXPECT_NE(messages.find("error: last"), std::string::npos);
}

TEST(Messages, FollowDiagnosticPragmas) {
  EXPECT_EQ(run(R"(#warning a
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-W#warnings"
#warning b
#pragma dxc diagnostic error "-W#warnings"
#warning c
#pragma dxc diagnostic pop
#pragma warning(disable: 3000)
#warning d)",
                {}, {}, {.showSource = false, .showOption = false})
                .messages,
            "main.hlsl:1:2: warning: a\nmain.hlsl:6:2: error: c\nmain.hlsl:9:2: warning: d\n");
}

TEST(Messages, NameEachFault) {
  const std::pair<std::string, std::string_view> cases[] = {
      {"\n/* a", "2:1: error: this comment has no closing"},
      {"#if 1\n", "1:2: error: this conditional has no #endif"},
      {"#endif", "this #endif belongs to no #if"},
      {"#if 0\n#else\n#elif 1\n#endif", "3:2: error: this #elif follows the #else"},
      {"#if 1 +\n#endif", "expected a value"},
      {"#if 1 2\n#endif", "expected an operator"},
      {"#if 1 / 0\n#endif", "division by zero"},
      {"#if 1.5\n#endif", "floating-point"},
      {"#if defined\n#endif", "expected a macro name after 'defined'"},
      {"#ifdef A B\n#endif", "warning: #ifdef ignores the rest"},
      {"#frob", "there is no directive '#frob'"},
      {"#error stop  here ", "1:2: error: stop  here\n"},
      {"#define 1", "expected a macro name"},
      {"#define F(a,a)", "two parameters named 'a'"},
      {"#define F(a b)", "expected ')'"},
      {"#define F(a) #b", "'#' needs one of"},
      {"#define F a ##", "'##' lacks an operand at the end"},
      {"#define A 1\n#define A 2", "2:9: warning: the macro 'A' already has"},
      {"#define F(a)\nF(1,2)", "too many arguments"},
      {"#define F(a,b)\nF(1)", "too few arguments"},
      {"#define F(a)\nF(1", "2:1: error: unterminated call"},
      {"#include", "needs a file's name"},
      {"#include <none.h>", "1:10: error: cannot find the header 'none.h'"},
      {"#line x", "#line needs a decimal number"},
      {"#pragma pack_matrix(diagonal)", "expected 'pack_matrix(row_major)'"},
      {"#define T \"b\"\n#pragma message(\"a\" T)", "warning: ab [-W#pragma-messages]"},
      {"#include __FILE__", "#include is nested more than 200 deep"},
      {"#if " + repeat("(-", 5000), "the condition is nested more than 256 deep"},
      {"#define F(x) x\n" + repeat("F(", 300) + repeat(")", 300), "macro calls are nested more than 256 deep"},
      {"#define P(x) x##x\n#define D(x) P(x)\n" + repeat("D(", 40) + "x" + repeat(")", 40),
       "the source and its macros make more than 25000000 tokens"},
      {"#define A " + repeat("x", 1 << 20) + "\n" + repeat("A ", 800), "make more than 25000000 tokens"},
      {"#line 1 \"" + repeat("x", 1 << 16) + "\"\n" + repeat("__FILE__ ", 400), "make more than 25000000 tokens"},
      {"#define F(" + numbered("p{},", 1024) + "last)", "a macro may have at most 1024 parameters"},
      {"#define A (" + repeat(" ", 1 << 20) + ")\n" + repeat("A ", 4000), "macros expand to more than 2 GiB of text"},
      {numbered("#if __has_include(\"{}\")\n#endif\n", 10'001),
       "headers that no folder has under their exact names are looked for in more than 10000 places"},
      {"#define NAME \"" + repeat("x", 1 << 16) + "\"\n" + repeat("#if __has_include(NAME)\n#endif\n", 2000),
       "headers are looked for in more than 500000 places"},
      {"#include __FILE__\n" + std::string(1 << 20, ' '), "the source and its headers are larger than 64 MiB"}};
  for (const auto& [source, message] : cases)
    EXPECT_PRED_FORMAT2(IsSubstring, std::string(message), run(source).messages);
}

std::string describeNumber(std::string_view spelling) {
  Diagnostics diagnostics;
  const std::optional<NumberLiteral> n = readNumber(spelling, SourceLoc::None, diagnostics);
  if (!n)
    return "invalid";
  if (n->isFloat)
    return fmt::format("{} {}{}", n->real, "-hfl"[static_cast<int>(n->floatSuffix)],
                       diagnostics.all().empty() ? "" : "!");
  return fmt::format("{}{}{}", n->integer, n->hasUnsignedSuffix ? "u" : "", std::string(n->longSuffixes, 'l'));
}

TEST(Literals, HaveTheirValues) {
  const std::pair<std::string_view, std::string_view> cases[] = {{"0", "0"},
                                                                 {"017", "15"},
                                                                 {"0XfEu", "254u"},
                                                                 {"0b101LLU", "5ull"},
                                                                 {"18446744073709551615ul", "18446744073709551615ul"},
                                                                 {"18446744073709551616", "invalid"},
                                                                 {"08", "invalid"},
                                                                 {"0x", "invalid"},
                                                                 {"1f", "invalid"},
                                                                 {"1uu", "invalid"},
                                                                 {"0.1", "0.1 -"},
                                                                 {"0.1f", "0.10000000149011612 f"},
                                                                 {"1.H", "1 h"},
                                                                 {".5L", "0.5 l"},
                                                                 {"09e1", "90 -"},
                                                                 {"2.f64", "2 l"},
                                                                 {"0x1.8p1", "3 -"},
                                                                 {"1.#INF", "inf -"},
                                                                 {"1e39f", "inf f!"},
                                                                 {"1e-50f", "0 f!"},
                                                                 {"1e-45f", "1.401298464324817e-45 f"},
                                                                 {"1e", "invalid"},
                                                                 {"1.0ff", "invalid"},
                                                                 {"0x1.8", "invalid"}};
  for (const auto& [spelling, value] : cases)
    EXPECT_EQ(describeNumber(spelling), value) << spelling;

  std::string text;
  appendUnquoted(text, R"("a\n\x41\1012\"\\")");
  EXPECT_EQ(text, "a\nAA2\"\\");
}

} // namespace
} // namespace dxilc::preprocess
