#include "dxil/container/part_list.h"
#include "files/files.h"
#include "fuzz/targets/mutations.h"
#include "host/driver/compile.h"
#include "run/exec/error.h"
#include "run/exec/seeded_bindings.h"
#include "run/trace/debug_shader.h"
#include "run/trace/trace.h"
#include "support/hlsl.h"

#include <boost/algorithm/string/replace.hpp>
#include <gtest/gtest.h>

namespace dxilc::trace {
namespace {

using container::PartKind;
using testing::IsSubstring;

std::string traceOf(container::Bytes file, const Options& options = {}, container::Bytes pdb = {}) {
  const auto [shader, sources] = loadDebugShader(file, pdb);
  std::string text;
  Tracer tracer(shader, sources, options, [&](std::string_view more) { text += more; });
  exec::SeededInputs inputs(shader, 0, 0);
  exec::SeededBindings bindings(inputs);
  tracer.dispatch(bindings, {.groupCount = {2, 1, 1}, .stepLimit = 100'000});
  return text;
}

std::string errorOfTrace(container::Bytes file, const Options& options = {}, container::Bytes pdb = {}) {
  try {
    return "no error in " + traceOf(file, options, pdb);
  } catch (const exec::Error& error) {
    return error.what();
  }
}

/// split-variables.ll, with one change.
std::vector<u8> splitVariables(std::string_view from = "", std::string_view to = "") {
  const std::vector<u8> listing = readFile("split-variables.ll");
  preprocess::MemoryFileSystem files;
  files.add("a.ll", boost::replace_first_copy(std::string(listing.begin(), listing.end()), from, to));
  const std::string arguments[] = {"-assemble", "-Vd", "a.ll"};
  const driver::Result result = driver::compile(driver::parseOptions(arguments), files);
  EXPECT_EQ(result.diagnostics, "");
  return result.container;
}

TEST(Trace, JoinsWhatDxcSplits) {
  EXPECT_EQ(traceOf(splitVariables(), {.thread = {1}}), R"(a.hlsl:1 in main: start
    uint id = 1
    int count = -1
a.hlsl:2 in main: one piece
    S s = {p = (no value, 1), low = no value, high = no value}
a.hlsl:3 in main: vector and bit-fields
    S s = {p = (0.5, 0.25), low = 5, high = -2}
a.hlsl:4 in main: lose a piece
    float2 s.p = (0.5, no value)
a.hlsl:5 in main: array
    S list[2] = [no value, {p = (no value, 7), low = no value, high = no value}]
a.hlsl:6 in main: groupshared
    float2 shared[0].p = (no value, 3)
    uint shared[1].low = 1
    int shared[1].high = 1
    ... other threads changed 1 scalar of shared
a.hlsl:7 in main: call
a.hlsl:9 in main > f: callee [1m
    min16float h = 0.1
a.hlsl:10 in main > f: body
    bool odd = true
    int count = 0
a.hlsl:8 in main: end
)");
}

TEST(Trace, ShowsWhatIsAskedFor) {
  EXPECT_EQ(traceOf(splitVariables(), {.thread = {3}, .watched = {"id", "odd"}}),
            "a.hlsl:1 in main: start\n    uint id = 3\na.hlsl:10 in main > f: body\n    bool odd = false\n");
  EXPECT_PRED_FORMAT2(IsSubstring,
                      "a piece\n    uint id = 0\n    S s = {p = (0.5, no value), low = 5, high = -2}\na.hlsl:5",
                      traceOf(splitVariables(), {.showsAll = true}));
  EXPECT_PRED_FORMAT2(IsSubstring, "no variable named 'z'", errorOfTrace(splitVariables(), {.watched = {"z"}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "no thread (4, 0, 0) among the 4 by 1 by 1",
                      errorOfTrace(splitVariables(), {.thread = {4}}));
}

TEST(Trace, RefusesEndlessDebugInformation) {
  EXPECT_PRED_FORMAT2(IsSubstring, "nested more than",
                      errorOfTrace(splitVariables("\"x\", baseType: !20", "\"x\", baseType: !26")));
  EXPECT_PRED_FORMAT2(IsSubstring, "nested more than",
                      errorOfTrace(splitVariables("line: 7, scope: !10", "line: 7, scope: !10, inlinedAt: !107")));
  EXPECT_PRED_FORMAT2(IsSubstring, "too many to trace",
                      errorOfTrace(splitVariables("count: 2", "count: 4000000000000")));
}

TEST(Trace, SurvivesDamagedDebugInformation) {
  const std::vector<u8> file = splitVariables();
  container::Program program = readProgram(*container::readContainer(file).find(PartKind::DebugProgram));
  const container::Bytes bitcode = program.bitcode;
  u32 traced = 0;
  for (u32 seed = 0; seed < 500; ++seed) {
    fuzz::Random random(seed);
    const std::vector<u8> mutant = fuzz::mutateRecords(bitcode, random);
    program.bitcode = mutant;
    container::PartList parts(container::readContainer(file));
    parts.set(PartKind::DebugProgram, writeProgram(program));
    traced += errorOfTrace(parts.write(), {.showsAll = seed % 2 == 0}).starts_with("no error");
  }
  EXPECT_GT(traced, 50U);
}

constexpr std::string_view looping = R"hlsl(RWBuffer<uint> output;
void put(uint at) {
  output[at] = at;
}
[numthreads(4, 1, 1)] void main(uint id : SV_DispatchThreadID) {
  for (uint i = 0; i < id; ++i)
    put(i);
})hlsl";

size_t countOf(std::string_view part, std::string_view text) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != text.npos; ++at)
    ++count;
  return count;
}

TEST(Trace, FollowsItsThreadThroughLoopsAndCalls) {
  const std::vector<u8> file = test::compile(looping, "-Zi -Od -Qembed_debug");
  const auto storesOf = [&](u32 thread) {
    return countOf("test.hlsl:3 in main > put: output[at] = at;\n", traceOf(file, {.thread = {thread}}));
  };
  for (const u32 thread : {2, 7})
    EXPECT_EQ(storesOf(thread) - storesOf(0), thread);
}

TEST(Trace, TakesOnlyTheShadersOwnPdb) {
  const driver::Result result = test::runCompiler(looping, "-Zi -Od");
  EXPECT_EQ(findPdb(result.container)->name, result.debugName);
  EXPECT_EQ(traceOf(result.container, {.thread = {2}}, result.pdb),
            traceOf(test::compile(looping, "-Zi -Od -Qembed_debug"), {.thread = {2}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "another shader", errorOfTrace(test::compile(looping, "-Zi"), {}, result.pdb));
  EXPECT_PRED_FORMAT2(IsSubstring, "-recompile",
                      errorOfTrace(result.container, {}, test::runCompiler(looping, "-Zs -Od").pdb));
}

} // namespace
} // namespace dxilc::trace
