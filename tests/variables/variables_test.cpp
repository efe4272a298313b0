#include "run/exec/seeded_bindings.h"
#include "run/trace/debug_shader.h"
#include "run/trace/trace.h"
#include "support/spirv.h"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>
#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;

/// `id` is 3 in the thread that is traced. The declarations are line 2, and the body starts on line 4.
std::string shaderOf(std::string_view declarations, std::string_view body) {
  return fmt::format("RWStructuredBuffer<int> output;\n{}\n"
                     "[numthreads(4, 1, 1)] void main(uint id : SV_DispatchThreadID) {{\n{}}}\n",
                     declarations, body);
}

/// For each change of a variable, its line and its new value, as in "5: int x = 1\n".
std::string changesOf(const std::string& source, const std::vector<std::string>& names, const std::string& flags) {
  const std::vector<u8> container = compile(source, flags + " -Zi -Qembed_debug");
  EXPECT_TRUE(haveSameProgram(container, compile(source, flags)));
  const auto [shader, sources] = trace::loadDebugShader(container, {});
  std::string text;
  const trace::Options options{.thread = {3}, .watched = names};
  trace::Tracer tracer(shader, sources, options, [&](std::string_view more) { text += more; });
  exec::SeededInputs inputs(shader, 0, 0);
  exec::SeededBindings bindings(inputs);
  tracer.dispatch(bindings, {.groupCount = {1, 1, 1}});

  std::vector<std::string> lines;
  boost::split(lines, text, boost::is_any_of("\n"));
  std::string changes;
  int place = 0;
  for (const std::string& line : lines) {
    if (line.starts_with(" "))
      changes += fmt::format("{}: {}\n", place, boost::trim_copy(line));
    else if (!line.empty())
      place = std::stoi(line.substr(line.find(':') + 1));
  }
  return changes;
}

struct Example {
  const char* name;
  const char* declarations;
  const char* body;
  std::vector<std::string> watched;
  /// With -Od.
  const char* changes;
};

const Example examples[] = {
    {"lines_with_no_code",
     "",
     "int x = 1;\n"
     "x = 2;\n"
     "const int y = x + id;\n"
     "x = y;\n"
     "output[id] = x;\n",
     {"x", "y"},
     R"(
4: int x = 1
5: int x = 2
6: int y = 5
7: int x = 5
)"},
    {"branches_and_loops",
     "",
     "int sum = 0, last = -1;\n"
     "for (int i = 1; i < id; ++i) {\n"
     "  sum += i;\n"
     "  if (i == 2)\n"
     "    last = i;\n"
     "}\n"
     "output[id] = sum + last;\n",
     {"sum", "last", "i"},
     R"(
4: int sum = 0
4: int last = -1
5: int i = 1
6: int sum = 1
5: int i = 2
6: int sum = 3
8: int last = 2
5: int i = 3
)"},
    {"types",
     "enum Mode { Off, On = 5 }; typedef int2 Pair; struct Base { bool flag; };"
     "struct S : Base { Pair pair; uint low : 3; int high : 4; double d; };",
     "S s = (S)0;\n"
     "s.pair.y = id;\n"
     "s.high = -2;\n"
     "s.flag = true;\n"
     "Mode mode = On;\n"
     "float2x3 m = {1, 2, 3, 4, 5, id};\n"
     "min16int2 small = min16int2(7, id);\n"
     "output[id] = s.pair.y + m._23 + small.y;\n",
     {"s", "mode", "m", "small"},
     R"(
4: S s = {flag = false, pair = (0, 0), low = 0, high = 0, d = 0}
5: Pair s.pair = (0, 3)
6: uint s.low = 0
6: int s.high = -2
7: bool s.flag = true
8: Mode mode = On
9: float2x3 m = ((1, 2, 3), (4, 5, 3))
10: min16int2 small = (7, 3)
)"},
    {"arrays_in_memory",
     "struct S { int a[3]; int2 b; };",
     "S list[2];\n"
     "list[id - 2].a[id - 1] = 7;\n"
     "list[id - 3].b = int2(8, 9);\n"
     "output[id] = list[output[0] & 1].a[output[1] & 1] + list[output[2] & 1].b.y;\n",
     {"list"},
     R"(
5: S list[2] = [no value, {a = [no value, no value, 7], b = no value}]
6: int2 list[0].b = (no value, 9)
)"},
    {"copies_that_go",
     "static int2 s = {1, 2};"
     "int bump(int2 v, inout int2 w) {\n"
     "  [unroll] for (int i = 0; i < 1; ++i) { v[i] += 10; w[i] += 20; s[i] += 30; }\n"
     "  return v.x * v.y + w.y + s.x + s.y; }",
     "static int2 pair = {5, id};\n"
     "output[id] = bump(int2(id, 4), pair) + pair.x;\n",
     {"s", "v", "w"},
     R"(
5: int2 s = (1, 2)
2: int2 v = (3, 4)
2: int2 w = (5, 3)
3: int2 v = (13, 4)
3: int2 w = (25, 3)
3: int2 s = (31, 2)
)"},
    {"arrays_that_go",
     "int add(int terms[2]) { return terms[0] + terms[1]; }",
     "int a[2];\n"
     "[unroll] for (int i = 0; i < 2; ++i)\n"
     "  a[i] = id + i;\n"
     "output[id] = add(a);\n",
     {"a", "terms"},
     R"(
6: int a[2] = [3, no value]
6: int a[1] = 4
2: int terms[2] = [3, 4]
)"},
    {"aliased_parameters",
     "void twice(inout int n) { n *= 2; } struct S { int v; void set(int to) { v = to; } };",
     "int2 p = int2(id, 1);\n"
     "twice(p.x);\n"
     "S s;\n"
     "s.set(p.x);\n"
     "int other = 10;\n"
     "twice(other);\n"
     "output[id] = s.v + other;\n",
     {"p", "n", "this", "other"},
     R"(
4: int2 p = (3, 1)
2: int n = 6
5: int2 p = (6, 1)
2: S this = {v = 6}
8: int other = 10
2: int n = 20
9: int other = 20
)"},
    {"scopes",
     "",
     "int x = id;\n"
     "{\n"
     "  int x = 20;\n"
     "  output[4] = x;\n"
     "}\n"
     "x += 1;\n"
     "output[id] = x;\n",
     {"x"},
     R"(
4: int x = 3
6: int x = 20
9: int x = 4
)"},
    {"globals",
     "static int count = 1; groupshared int seen[4]; void bump() { count += 10; }",
     "bump();\n"
     "seen[id] = count + id;\n"
     "GroupMemoryBarrierWithGroupSync();\n"
     "output[id] = seen[3 - id];\n",
     {"count", "seen"},
     R"(
3: int count = 1
2: int count = 11
5: int seen[0] = 11
5: int seen[1] = 12
5: int seen[2] = 13
5: int seen[3] = 14
)"},
    {"values_that_go",
     "",
     "int x = 1;\n"
     "output[4] = id;\n"
     "x = id * id;\n"
     "output[5] = id;\n"
     "x = 2;\n"
     "if (id == 1)\n"
     "  x = 3;\n"
     "output[6] = id;\n",
     {"x"},
     R"(
4: int x = 1
6: int x = no value
8: int x = 2
9: int x = no value
)"},
};

class Examples : public testing::TestWithParam<Example> {};

TEST_P(Examples, HaveTheirValuesWithOd) {
  const Example& example = GetParam();
  EXPECT_EQ("\n" + changesOf(shaderOf(example.declarations, example.body), example.watched, "-Od"), example.changes);
}

TEST_P(Examples, AreValidSpirv) {
  for (const char* flags : {"-fspv-debug=vulkan-with-source", "-fspv-debug=vulkan-with-source -Od"})
    EXPECT_NO_THROW(compileSpirv(shaderOf(GetParam().declarations, GetParam().body), flags));
}

INSTANTIATE_TEST_SUITE_P(, Examples, testing::ValuesIn(examples), [](const auto& named) { return named.param.name; });

TEST(Optimized, LosesAValueThatIsNotComputed) {
  const std::string source = shaderOf("", "int x = id;\n"
                                          "output[4] = x;\n"
                                          "output[5] = x;\n"
                                          "x = id * id;\n"
                                          "output[6] = id;\n");
  EXPECT_EQ(changesOf(source, {"x"}, ""), "5: int x = 3\n6: int x = no value\n");
}

TEST(Optimized, ShowsOnlyTheArmThatWasTaken) {
  const std::string source = shaderOf("", "int x = 5;\n"
                                          "if (id == 1)\n"
                                          "  x = id + 100;\n"
                                          "output[id] = x;\n"
                                          "output[id + 4] = id;\n");
  const std::string changes = changesOf(source, {"x"}, "");
  EXPECT_PRED_FORMAT2(IsNotSubstring, "103", changes);
  EXPECT_TRUE(changes.ends_with("int x = 5\n")) << changes;
}

TEST(Form, IsThatOfDxc) {
  const std::string listing =
      listingOf(shaderOf("static int count; int next() { return ++count; }", "float2 list[4];\n"
                                                                             "list[id] = next() + RAY_FLAG_NONE;\n"
                                                                             "output[id] = list[output[0]].x;\n"),
                "-Zi -Qembed_debug -Od");
  for (const char* text : {"call void @llvm.dbg.declare(metadata [4 x float]*", "!dx.dbg.varlayout",
                           "!{i32 0, i32 64, i32 4}", "name: \"global.count\", arg: 0", "name: \"vector<float, 2>\"",
                           "name: \"id\", arg: 1", "name: \"RAY_FLAG_NONE\"", "!DIGlobalVariable(name: \"output\""})
    EXPECT_PRED_FORMAT2(IsSubstring, text, listing);
}

TEST(Form, GivesAnInputItsValueBeforeItsFirstUse) {
  const std::string listing = listingOf("struct In { float2 uv : UV; };\n"
                                        "float main(In input) : SV_Target {\n"
                                        "  float one = 1;\n"
                                        "  return input.uv.y + one;\n"
                                        "}\n",
                                        "-T ps_6_0 -Zi -Qembed_debug -Od");
  EXPECT_LT(listing.find("var:\"input\" !DIExpression(DW_OP_bit_piece, 32, 32)"), listing.find("var:\"one\""));
}

TEST(Size, DoesNotMultiplyAnArrayByItsUses) {
  const auto sizeOf = [](u32 count) {
    std::string body = fmt::format("int a[{0}];\n[unroll] for (int i = 0; i < {0}; ++i) a[i] = id + i;\n", 20 * count);
    for (u32 call = 0; call < count; ++call)
      body += fmt::format("bump(a);\noutput[{}] = a[0];\n", call);
    const std::string declarations = fmt::format("void bump(inout int all[{}]) {{ all[0] *= 3; }}", 20 * count);
    return compile(shaderOf(declarations, body), "-Zi -Qembed_debug -Od").size();
  };
  EXPECT_LT(sizeOf(120), 5 * sizeOf(60) / 2);
}

} // namespace
} // namespace dxilc::test
