// Compiles shaders of several shapes at one size and at ten times that, each in a process of its own, and prints how
// CPU time and peak memory grow. What an empty shader takes is subtracted first.

#include "host/driver/compile.h"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace dxilc::bench {
namespace {

/// `{0}` is the number of a repeat, or elsewhere their count.
struct Shape {
  std::string_view name;
  std::string_view globalsBefore, repeatedGlobal, globalsAfter;
  std::string_view statement, repeatedStatement;
};

constexpr Shape shapes[] = {
    {.name = "statements", .repeatedStatement = "x = x * x + input[{0}];"},
    {.name = "branches", .repeatedStatement = "if (input[{0}] > x) x += input[x];"},
    {.name = "loops", .repeatedStatement = "for (uint i{0} = 0; i{0} < thread; ++i{0}) x += input[x];"},
    {.name = "functions",
     .repeatedGlobal = "uint f{0}(uint a) {{ return a * a + {0}; }}",
     .repeatedStatement = "x = f{0}(x);"},
    {.name = "early returns",
     .globalsBefore = "uint f(uint a) {{",
     .repeatedGlobal = "if (input[{0}] == a) return a + {0}; a ^= input[a];",
     .globalsAfter = "return 0; }}",
     .statement = "x = f(x);"},
    {.name = "array elements",
     .globalsBefore = "static const uint table[] = {{",
     .repeatedGlobal = "{0} * 7,",
     .globalsAfter = "}};",
     .statement = "uint copy[{0}] = table; copy[thread] = 1; x = copy[input[0]];"},
    {.name = "unrolled iterations",
     .statement = "uint a[{0}]; [unroll] for (uint i = 0; i < {0}; ++i) a[i] = input[i] * thread; "
                  "[unroll] for (uint j = 0; j < {0}; ++j) x = x * 3 + a[{0} - 1 - j];"},
};

std::string sourceOf(const Shape& shape, int count) {
  std::string text = "RWStructuredBuffer<uint> output; StructuredBuffer<uint> input;\n";
  const auto add = [&](std::string_view pattern, int number) {
    if (!pattern.empty())
      text += fmt::format(fmt::runtime(pattern), number) + '\n';
  };
  add(shape.globalsBefore, count);
  for (int number = 0; number < count; ++number)
    add(shape.repeatedGlobal, number);
  add(shape.globalsAfter, count);
  text += "[numthreads(64, 1, 1)] void main(uint thread : SV_GroupIndex) { uint x = thread;\n";
  add(shape.statement, count);
  for (int number = 0; number < count; ++number)
    add(shape.repeatedStatement, number);
  return text + "output[0] = x; }\n";
}

[[noreturn]] void compileAndExit(const Shape& shape, int count) {
  preprocess::MemoryFileSystem files;
  files.add("shape.hlsl", sourceOf(shape, count));
  const driver::Result result =
      compile(driver::parseOptions(std::vector<std::string>{"-T", "cs_6_0", "shape.hlsl"}), files);
  fmt::print(stderr, "{}", result.diagnostics);
  std::_Exit(result.succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
}

struct Cost {
  double milliseconds, megabytes;
};

/// The best of several runs.
Cost measure(const Shape& shape, int count) {
  const auto millisecondsOf = [](timeval time) {
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-3 * static_cast<double>(time.tv_usec);
  };
  Cost best{1e9, 0};
  for (int run = 0; run < 5; ++run) {
    if (fork() == 0)
      compileAndExit(shape, count);
    int status = 0;
    rusage usage{};
    if (wait3(&status, 0, &usage) < 0 || status != 0)
      std::exit(EXIT_FAILURE);
    best = {std::min(best.milliseconds, millisecondsOf(usage.ru_utime) + millisecondsOf(usage.ru_stime)),
            static_cast<double>(usage.ru_maxrss) / 1024};
  }
  return best;
}

} // namespace
} // namespace dxilc::bench

int main() {
  using namespace dxilc::bench;
  constexpr int count = 5'000;
  const Cost empty = measure({}, 0);
  fmt::print("| Shape | {} | {} | Time | Memory |\n| --- | --- | --- | --- | --- |\n", count, 10 * count);
  for (const Shape& shape : shapes) {
    const Cost small = measure(shape, count), large = measure(shape, 10 * count);
    fmt::print("| {} | {:.0f} ms, {:.0f} MB | {:.0f} ms, {:.0f} MB | {:.1f} | {:.1f} |\n", shape.name,
               small.milliseconds, small.megabytes, large.milliseconds, large.megabytes,
               (large.milliseconds - empty.milliseconds) / (small.milliseconds - empty.milliseconds),
               (large.megabytes - empty.megabytes) / (small.megabytes - empty.megabytes));
  }
}
