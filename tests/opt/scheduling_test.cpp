#include "dxil/reflect/reflect.h"
#include "fuzz/random.h"
#include "host/driver/compile.h"
#include "opt/code.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

std::string kernelAround(std::string_view body) {
  return fmt::format(R"(
StructuredBuffer<uint> input;
RWStructuredBuffer<uint> output;
groupshared uint cells[8];
uint pick(uint a, uint b) {{
  const uint both = a * b;
  [branch] if (a % 3 == 0) return both + 1;
  [branch] if (b % 3 == 0) return a;
  return both ^ a;
}}
[numthreads(4, 1, 1)] void main(uint id : SV_DispatchThreadID) {{ {} }})",
                     body);
}

u64 peakOf(std::string_view body) { return reflect::statisticsOf(compile(kernelAround(body)))->peakLiveValues; }

TEST(Scheduling, LoadsAValueWhereItIsUsed) {
  EXPECT_LE(peakOf(R"(
    uint v[32], sum = 0;
    [unroll] for (uint i = 0; i < 32; ++i) v[i] = input[id + i];
    [unroll] for (uint j = 0; j < 32; ++j) sum = sum * 3 + v[j];
    output[id] = sum;)"),
            4);
}

TEST(Scheduling, UsesUpWhatCannotBeLoadedLater) {
  EXPECT_LE(peakOf(R"(
    uint v[32], sum = 0;
    [unroll] for (uint i = 0; i < 32; ++i) { v[i] = output[id + i]; output[id * 2] = i; }
    [unroll] for (uint j = 0; j < 32; ++j) sum = sum * 3 + v[j];
    output[id] = sum;)"),
            6);
}

TEST(Scheduling, KeepsLoadsEarlyWhileRegistersAreFew) {
  EXPECT_GE(peakOf(R"(
    uint v[10], sum = 0;
    [unroll] for (uint i = 0; i < 10; ++i) v[i] = input[id + i];
    [unroll] for (uint j = 0; j < 10; ++j) sum = sum * 3 + v[j];
    output[id] = sum;)"),
            10);
}

class CrowdedKernel {
public:
  explicit CrowdedKernel(u32 seed) : random_(seed) {}

  std::string write() {
    std::string body = "output[id] = cells[id] = id;";
    for (u32 i = 0; i < variableCount; ++i)
      body += fmt::format("uint v{} = input[id + {}] * {};", i, i % 4, 2 * i + 3);
    body += statements(14, 0);
    for (u32 i = 0; i < variableCount; ++i)
      body += fmt::format("output[4 + id * {} + {}] = v{};", variableCount, i, i);
    return kernelAround(body);
  }

private:
  static constexpr u32 variableCount = 24;

  std::string variable() { return fmt::format("v{}", random_.below(variableCount)); }

  std::string statements(u32 count, u32 depth) {
    std::string text;
    while (count-- > 0)
      text += statement(depth);
    return text;
  }

  std::string statement(u32 depth) {
    const std::string a = variable(), b = variable(), c = variable();
    switch (random_.below(depth < 2 ? 12 : 9)) {
    case 0: return fmt::format("{} = pick({}, {});", a, b, c);
    case 1: return fmt::format("{} = output[id] + {};", a, b);
    case 2: return fmt::format("output[id] = {};", a);
    case 3: return fmt::format("{} = cells[id]; cells[id] = {};", a, b);
    case 4: return fmt::format("{} = WaveActiveSum({} * 3);", a, b);
    case 5: return fmt::format("{} = input[{} % 8];", a, b);
    case 6: return fmt::format("if ({} % 16 == 5) return;", a);
    case 7: return fmt::format("{} = {} * {};", a, b, c);
    case 8: return fmt::format("{} = {} / 3 + 1;", a, b);
    case 9: return fmt::format("[loop] for (uint i = 0; i <= id; ++i) {{ {} }}", statements(3, depth + 1));
    default: break;
    }
    const std::string first = statements(3, depth + 1);
    return fmt::format("[branch] if ({} & 2) {{ {} }} else {{ {} }}", a, first, statements(2, depth + 1));
  }

  fuzz::Random random_;
};

/// `run` compares the values with those of -Od, which does not schedule.
TEST(Scheduling, KeepsTheValuesOfRandomKernels) {
  u32 scheduledCount = 0;
  for (u32 seed = 0; seed < 100; ++seed) {
    const std::string source = CrowdedKernel(seed).write();
    SCOPED_TRACE(source);
    EXPECT_GE(run(source, {.input = {3, 14, 15, 92, 65, 35, 89, 79}}).size(), 4);
    scheduledCount += occurrences(runCompiler(source, "-print-after-all").report, "; after schedule");
  }
  EXPECT_GE(scheduledCount, 20);
}

} // namespace
} // namespace dxilc::test
