#include "driver/fixture.h"
#include "host/driver/compile_cache.h"

#include <gtest/gtest.h>
#include <random>

namespace dxilc::driver {
namespace {

/// Enough declarations to be worth a checkpoint.
std::string filler(std::string_view prefix) {
  std::string text;
  for (int i = 0; i < 20; ++i)
    appendFormat(text, "float {0}{1}(float x) {{ return x * {1}; }}\n", prefix, i);
  return text;
}

/// What follows it may change what the checker made of it: a variable is written, a function defined or overloaded, a
/// template specialised or instantiated, and a namespace opened again.
const std::string commonHeader = filler("a") + R"hlsl(
RWStructuredBuffer<float> output;
cbuffer Constants { float3x2 transform; half scale; };
static float total = 1;
float later(float x);
float pick(float x) { return 1; }
template <class T> struct Box { T get() { return SIZE; } };
template <class T> T twice(T x) { return x + x; }
namespace n { static const int first = 2; }
float2 narrow(float3 v) { return CAST v; }
#ifdef EXTRA
float extra() { float tooSmall = 1e-60f; return twice(3.0f); }
#endif
)hlsl" + filler("b");

const char* const bodies[] = {
    "float f() { return total + pick(1); }",
    "float f() { total += output[1]; return total; }",
    "float later(float x) { return x + 5; } float f() { return later(2); }",
    "float f() { return later(2); }",
    "float pick(int x) { return 7; } float f() { return pick(1); }",
    "template <> struct Box<int> { int get() { return 9; } }; float f() { Box<int> b; return b.get(); }",
    "float f() { Box<int> b; return b.get() + twice(output[2]); }",
    "namespace n { static const int second = 3; } using namespace n; float f() { return first + second; }",
    "typedef int second; float f() { return (second)-1 + transform[1][0] * scale + __LINE__; }",
    "float f() { return totl + secnd + (flaot2)0; }",
    "float f() { int2 cut = int3(1, 2, 3); return cut.x }",
    "float f() {\n  if (total > 1) {\n    total = pick(1, ;\n  return totl;\n}",
    "float f() {\n  total = 1;\n  }\n  float x = 2;\n  return x;\n}",
    "#include \"none.h\"\nfloat f() { return fromNone(total.y); }",
    "float f() { return total; } /* open",
    "#include \"more.h\"\nfloat f() { return c3(narrow(output[3]).y); }"};

struct Job {
  std::string line = "-T cs_6_2 -D SIZE=4 -D CAST=";
  std::string header = commonHeader;
  std::string prelude;
  std::string body = bodies[0];

  Result run(CompileCache* cache) const {
    const std::string source = prelude + "\n#include \"common.h\"\n" + body +
                               "\n[numthreads(1, 1, 1)] void main() { output[0] = f(); }"
                               "\n[numthreads(2, 1, 1)] void other() { output[1] = f(); }";
    return compileText(line, source, {{"common.h", header}, {"more.h", filler("c")}, {"empty.h", ""}}, cache);
  }
};

void expectSameAsAlone(const Job& job, CompileCache& cache) {
  const Result kept = job.run(&cache), alone = job.run(nullptr);
  SCOPED_TRACE(job.line + '\n' + job.prelude + '\n' + job.body);
  EXPECT_EQ(kept.succeeded, alone.succeeded);
  EXPECT_EQ(kept.diagnostics, alone.diagnostics);
  EXPECT_EQ(kept.report, alone.report);
  EXPECT_EQ(kept.dependencies, alone.dependencies);
  EXPECT_EQ(kept.debugName, alone.debugName);
  EXPECT_TRUE(kept.container == alone.container && kept.pdb == alone.pdb && kept.listing == alone.listing);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(CompileCache, ChangesNoResultAsHeadersMacrosAndOptionsChange) {
  const std::string headers[] = {commonHeader,
                                 "// Every line moves.\n\n" + commonHeader,
                                 replaced(commonHeader, "total = 1", "total = 2"),
                                 replaced(commonHeader, "return x * 19;", "return y;"),
                                 replaced(commonHeader, "cbuffer", "\n#pragma pack_matrix(row_major)\ncbuffer"),
                                 replaced(commonHeader, "b19(float x) {", "b19(float x) { {")};
  const char* const preludes[] = {"",
                                  "\n\n/* moved */",
                                  "#include \"empty.h\"",
                                  "#warning early",
                                  "#define total sum",
                                  "#pragma dxc diagnostic ignored \"-Wconversion\"",
                                  "#define RS \"CBV(b0), UAV(u0)\"",
                                  "#define RS \"UAV(u0), CBV(b0)\""};
  const char* const macros[] = {"-D SIZE=4 -D CAST=", "-D SIZE=4 -D CAST= -D UNUSED",
                                "-D SIZE=5 -D CAST=", "-D SIZE=4 -D CAST=(float2)", "-D SIZE=4 -D CAST= -D EXTRA"};
  const char* const options[] = {"",
                                 "-E other",
                                 "-Zpr",
                                 "-enable-16bit-types",
                                 "-WX",
                                 "-Wno-conversion",
                                 "-HV 2018",
                                 "-Od",
                                 "-spirv",
                                 "-spirv -Zi",
                                 "-Zi -Fd a.pdb",
                                 "-Fd b.pdb",
                                 "-Fc a.ll",
                                 "-H",
                                 "-rootsig-define RS"};
  std::mt19937 random(1);
  // Most draws give the first, so that sources have much in common.
  const auto draw = [&](const auto& choices) { return choices[random() % 3 != 0 ? 0 : random() % std::size(choices)]; };
  CompileCache cache;
  for (int round = 0; round < 400; ++round)
    expectSameAsAlone({fmt::format("-T cs_6_2 {} {}", draw(macros), draw(options)), draw(headers), draw(preludes),
                       bodies[random() % std::size(bodies)]},
                      cache);
}

Reuse reuseOf(const Job& job, CompileCache& cache) {
  const Result result = job.run(&cache);
  EXPECT_TRUE(result.succeeded) << result.diagnostics;
  return result.reuse;
}

TEST(CompileCache, ChecksACommonHeaderOnlyTwice) {
  CompileCache cache;
  EXPECT_EQ(reuseOf({.body = bodies[0]}, cache), Reuse::None);
  EXPECT_EQ(reuseOf({.body = bodies[2]}, cache), Reuse::None);
  EXPECT_EQ(reuseOf({.body = bodies[5]}, cache), Reuse::Declarations);
  EXPECT_EQ(reuseOf({.prelude = "#define UNUSED\n\n", .body = bodies[7]}, cache), Reuse::Declarations);
  EXPECT_EQ(reuseOf({.header = "static int first;" + commonHeader}, cache), Reuse::None);
  EXPECT_EQ(reuseOf({.body = bodies[8]}, cache), Reuse::Declarations);
}

TEST(CompileCache, CompilesTheSameTokensOnce) {
  CompileCache cache;
  EXPECT_EQ(reuseOf({}, cache), Reuse::None);
  EXPECT_EQ(reuseOf({.line = "-T cs_6_2 -D CAST= -D UNUSED -D SIZE=4 -Fo b.dxil"}, cache), Reuse::Result);
  EXPECT_NE(reuseOf({.line = "-T cs_6_2 -D CAST= -D SIZE=5"}, cache), Reuse::Result);
}

TEST(CompileCache, StartsAfreshAfterManyNames) {
  CompileCache cache;
  reuseOf({}, cache);
  std::string names;
  for (int i = 0; i < 20'000; ++i)
    appendFormat(names, "#define NAME{}\n", i);
  EXPECT_EQ(reuseOf({.prelude = names}, cache), Reuse::Result);
  EXPECT_EQ(reuseOf({}, cache), Reuse::None);
}

} // namespace
} // namespace dxilc::driver
