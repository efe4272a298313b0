// What a debugger sees of a library's entry point once it is imported.

#include "reoptimize/support.h"
#include "run/exec/seeded_bindings.h"
#include "run/trace/debug_shader.h"
#include "run/trace/trace.h"

#include <gmock/gmock.h>

namespace dxilc::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view debuggedSource = R"(RWStructuredBuffer<int> output;
enum Mode { Off, On };
struct Item { float2 place; uint kind : 3; int rest : 5; Mode mode; };
static int total = 4;
[noinline] int twice(int x) {
  int sum = x + x;
  return sum;
}
[shader("compute")] [numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) {
  Item item = {i, 2, 5, -2, On};
  int2x2 grid = {1, 2, 3, i};
  int2 pairs[2] = {1, 2, 3, 4};
  pairs[i].y = twice(i + 5);
  {
    int inner = pairs[1 - i].x + total;
    output[i] = inner + item.place.x + grid._22 + pairs[1 - i].y;
  }
})";

std::string traceOf(std::span<const u8> file) {
  const auto [shader, sources] = trace::loadDebugShader(file, {});
  const trace::Options options{.thread = {1}};
  std::string text;
  trace::Tracer tracer(shader, sources, options, [&](std::string_view more) { text += more; });
  exec::SeededInputs inputs(shader, 0, 0);
  exec::SeededBindings bindings(inputs);
  tracer.dispatch(bindings, {.groupCount = {1, 1, 1}, .stepLimit = 100'000});
  return text;
}

TEST(ImportedDebugInformation, GivesVariablesTheirValues) {
  const std::string text = traceOf(debuggableEntryOf(debuggedSource, {"-Od", "-Zi", "-Qembed_debug"}));
  for (const char* line :
       {"Item item = {place = (1, 2), kind = 5, rest = -2, mode = On}", "int2x2 grid = ((1, 2), (3, 1))",
        "test.hlsl:11 in main", "in main > twice", "int sum = 12", "pairs[1] = (3, 12)", "int inner = 5"})
    EXPECT_THAT(text, HasSubstr(line));
}

TEST(ImportedDebugInformation, LeavesTheProgramTheSame) {
  EXPECT_TRUE(haveSameProgram(debuggableEntryOf(debuggedSource, {}), debuggableEntryOf(debuggedSource, {"-Zi"})));
}

} // namespace
} // namespace dxilc::test
