#include "driver/fixture.h"

#include <gtest/gtest.h>
#include <yaml-cpp/yaml.h>

namespace dxilc::driver {
namespace {

Result compileBody(const std::string& body, const std::string& options = {}) {
  return compileText("-T lib_6_6 " + options, "#define TYPO colur\nnamespace n { int deep; } struct S { int field; };\n"
                                              "Texture2D t; float f(float4 color, S s) {\n" +
                                                  body + "\n}");
}

/// The line of marks under the first message.
std::string marksOf(const std::string& body) {
  const std::string text = compileBody(body).diagnostics;
  const size_t start = text.find(body + '\n') + body.size() + 1;
  return text.substr(start, text.find('\n', start) - start);
}

/// The body with the fix of the first message.
std::string mended(std::string body) {
  const std::optional<TextFix> fix = compileBody(body).messages.at(0).fix;
  return fix ? body.replace(fix->range.column - 1, fix->range.endColumn - fix->range.column, fix->replacement) : "none";
}

TEST(Messages, UnderlineWhatTheyAreAbout) {
  const std::pair<const char*, const char*> cases[] = {{"return colour(1) + 1;", //
                                                        "       ^~~~~~"},
                                                       {"return 1 + (color.x) * s - 2;", //
                                                        "           ~~~~~~~~~~^~~"},
                                                       {"return t.Sample(1, color[0]).x;", //
                                                        "       ~~^~~~~~~~~~~~~~~~~~~"},
                                                       {"S other = float2(1, 2); return 0;", //
                                                        "  ^~~~~~~~~~~~~~~~~~~~"},
                                                       {"return 2 * TYPO;", //
                                                        "           ^~~~"}};
  for (const auto& [body, marks] : cases)
    EXPECT_EQ(marksOf(body), marks) << body;
}

TEST(Messages, GiveARangeOverSeveralLines) {
  const TextRange range = compileBody("#line 50 \"other\"\nreturn color.x *\n  s;").messages.at(0).range;
  EXPECT_EQ(range.file, "a.hlsl");
  EXPECT_EQ((std::array{range.line, range.column, range.endLine, range.endColumn}), (std::array{5U, 8U, 6U, 4U}));
}

TEST(Messages, OfferFixes) {
  EXPECT_EQ(mended("return colour.x;"), "return color.x;");
  EXPECT_EQ(mended("return s.feld;"), "return s.field;");
  EXPECT_EQ(mended("return t.Lod(0).x;"), "return t.Load(0).x;");
  EXPECT_EQ(mended("return deep;"), "return n::deep;");
  EXPECT_EQ(mended("return color.x"), "return color.x;");
  EXPECT_EQ(mended("return abs(color.x;"), "return abs(color.x);");
  EXPECT_EQ(mended("return TYPO.x;"), "none");
}

TEST(Messages, ASourceThatIsCutOffAnywhereHasOneError) {
  const std::string source = R"hlsl(
struct Light {
  float3 color : COLOR ;
  float dim ( float by ) { return color . x * by ; }
} ;
cbuffer Frame : register ( b0 ) {
  Light lights [ 2 ] ;
}
template < class T > T twice ( T x ) { return x + x ; }
[ shader ( "pixel" ) ] float4 main ( float2 uv : UV ) : SV_Target {
  float sum [ 2 ] = { 1 , 2 } ;
  for ( int i = 0 ; i < 2 ; ++ i ) {
    if ( uv . x > 0 ) sum [ i ] += lights [ i ] . dim ( twice < float > ( uv . y ) ) ; else break ;
  }
  return float4 ( uv , sum [ 0 ] , ( float ) sum [ 1 ] ) ;
})hlsl";
  ASSERT_EQ(compileText("-T lib_6_6", source).diagnostics, "");
  for (size_t end = source.find(' '); end != std::string::npos; end = source.find(' ', end + 1)) {
    const Result result = compileText("-T lib_6_6", source.substr(0, end));
    EXPECT_LE(std::ranges::count(result.messages, Severity::Error, &Message::severity), 1) << result.diagnostics;
  }
}

TEST(Messages, SarifHasRangesNotesFixesAndRules) {
  preprocess::MemoryFileSystem files;
  files.add("a.hlsl", "#include <w.h>\nint a; int a; static int b = /*\xC3\xA9\xF0\x9F\x98\x80*/ abz(1);");
  files.add("my dir/w.h", "#warning {0} \"[x](y)\" \x01");
  const Result result = compile(parseLine("-T lib_6_6 -fdiagnostics-format=sarif -I \"my dir\" a.hlsl"), files);
  const YAML::Node log = YAML::Load(result.diagnostics);
  EXPECT_EQ(log["version"].Scalar(), "2.1.0");
  const YAML::Node results = log["runs"][0]["results"];
  ASSERT_EQ(results.size(), 3U);
  EXPECT_EQ(results[0]["ruleId"].Scalar(), "#warnings");
  EXPECT_EQ(results[0]["message"]["text"].Scalar(), "{{0}} \"\\[x\\](y)\" \x01");
  EXPECT_EQ(results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].Scalar(), "my%20dir/w.h");
  EXPECT_EQ(results[1]["level"].Scalar(), "error");
  EXPECT_EQ(results[1]["relatedLocations"][0]["physicalLocation"]["region"]["startColumn"].Scalar(), "5");
  const YAML::Node edit = results[2]["fixes"][0]["artifactChanges"][0]["replacements"][0];
  EXPECT_EQ(edit["deletedRegion"]["startColumn"].Scalar(), "38");
  EXPECT_EQ(edit["deletedRegion"]["endColumn"].Scalar(), "41");
  EXPECT_EQ(edit["insertedContent"]["text"].Scalar(), "abs");
  EXPECT_EQ(log["runs"][0]["tool"]["driver"]["rules"].size(), 2U);
}

} // namespace
} // namespace dxilc::driver
