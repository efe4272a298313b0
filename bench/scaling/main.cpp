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

/// Each line that starts with `*` is repeated. `{0}` is the number of a repeat, or elsewhere their count.
struct Shape {
  std::string_view name;
  std::string_view globals, statements;
  std::string_view options = "-Tcs_6_0";
  bool isRefused = false;
};

constexpr Shape shapes[] = {
    {"statements", "", "*x = x * x + input[{0}];"},
    {"branches", "", "*if (input[{0}] > x) x += input[x];"},
    {"loops", "", "*for (uint i{0} = 0; i{0} < thread; ++i{0}) x += input[x];"},
    {"functions", "*uint f{0}(uint a) {{ return a * a + {0}; }}", "*x = f{0}(x);"},
    {"early returns", "uint f(uint a) {{\n*if (input[{0}] == a) return a + {0}; a ^= input[a];\nreturn 0; }}",
     "x = f(x);"},
    {"array elements", "static const uint table[] = {{\n*{0} * 7,\n}};",
     "uint copy[{0}] = table; copy[thread] = 1; x = copy[input[0]];"},
    {"unrolled iterations", "",
     "uint a[{0}]; [unroll] for (uint i = 0; i < {0}; ++i) a[i] = input[i] * thread;\n"
     "[unroll] for (uint j = 0; j < {0}; ++j) x = x * 3 + a[{0} - 1 - j];"},
    {"repeated resource choices", "Buffer<uint> a, b;",
     "Buffer<uint> c = a;\n*if (input[{0}] == thread) c = {0} % 2 ? a : b; x += c[thread];"},
    {"textures and samplers to choose from", "*Texture2D t{0}; SamplerState s{0};",
     "Texture2D t = t0; SamplerState s = s0;\n*if (input[{0}] == thread) {{ t = t{0}; s = s{0}; }}\n"
     "x = t.SampleLevel(s, 0, 0).x;"},
    {"cases that each set a variable", "",
     "*uint v{0} = thread;\nswitch (input[thread]) {{\n*case {0}: v{0} = input[{0}]; break;\n}}\n*output[{0}] = v{0};"},
    {"specialisations", "template <int N> struct S;\n*template <> struct S<{0}> {{ static const uint v = {0} * 7; }};",
     "*x = x * 3 + S<{0}>::v;"},
    {"exports",
     "*Buffer<uint> b{0}; static uint g{0} = {0}; "
     "export uint f{0}(uint x) {{ uint a[4] = {{x, 1, 2, 3}}; return b{0}[x] + ++g{0} + a[x & 3]; }}",
     "", "-Tlib_6_6"},
    {"misspelt names", "*static uint variable_{0};", "*x = varable_x{0};", "-ferror-limit=0", true},
};

std::string expanded(std::string_view lines, int count) {
  std::string text;
  for (size_t at = 0, end = 0; at < lines.size(); at = end + 1) {
    end = std::min(lines.find('\n', at), lines.size());
    const bool repeats = lines[at] == '*';
    const auto pattern = fmt::runtime(lines.substr(at + repeats, end - at - repeats));
    for (int number = 0; number < (repeats ? count : 1); ++number)
      text += fmt::format(pattern, repeats ? number : count) + '\n';
  }
  return text;
}

std::string sourceOf(const Shape& shape, int count) {
  return fmt::format("RWStructuredBuffer<uint> output; StructuredBuffer<uint> input;\n{}"
                     "[numthreads(64, 1, 1)] void main(uint thread : SV_GroupIndex) {{ uint x = thread;\n{}"
                     "output[0] = x; }}\n",
                     expanded(shape.globals, count), expanded(shape.statements, count));
}

[[noreturn]] void compileAndExit(const Shape& shape, int count) {
  preprocess::MemoryFileSystem files;
  files.add("shape.hlsl", sourceOf(shape, count));
  const driver::Result result = compile(
      driver::parseOptions(std::vector<std::string>{"-Tcs_6_0", std::string(shape.options), "shape.hlsl"}), files);
  if (!shape.isRefused)
    fmt::print(stderr, "{}", result.diagnostics);
  std::_Exit(result.succeeded != shape.isRefused ? EXIT_SUCCESS : EXIT_FAILURE);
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

/// The argument, if any, is the smaller size.
int main(int argumentCount, char** arguments) {
  using namespace dxilc::bench;
  const int count = argumentCount > 1 ? std::stoi(arguments[1]) : 5'000;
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
