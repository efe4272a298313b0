#include "support/hlsl.h"

#include "base/format.h"
#include "dxil/container/container.h"
#include "dxil/listing/listing.h"
#include "dxil/validate/validate.h"
#include "host/driver/compile.h"
#include "run/exec/dispatch.h"
#include "run/exec/shader.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace dxilc::test {
namespace {

constexpr size_t outputSize = 65536;
/// Between the default build and -Od, relative to the value or to 1.
constexpr float fastMathTolerance = 1e-5F;

struct EndOfWrites final : exec::Observer {
  void willRead(exec::Resource&, u64, exec::Scalar) override {}
  void willWrite(exec::Resource&, u64 offset, exec::Scalar content, bool) override {
    end = std::max(end, offset + sizeOf(content));
  }

  u64 end = 0;
};

bool areClose(u32 first, u32 second) {
  const float a = exec::asFloat(first);
  const float b = exec::asFloat(second);
  return (std::isnan(a) && std::isnan(b)) || std::abs(a - b) <= fastMathTolerance * std::max(std::abs(a), 1.0F);
}

} // namespace

driver::Result runCompiler(std::string_view source, std::string_view flags) {
  std::vector<std::string> arguments{"test.hlsl", "-T", "cs_6_6"};
  std::istringstream words{std::string(flags)};
  for (std::string word; words >> word;)
    arguments.push_back(word);
  preprocess::MemoryFileSystem files;
  files.add("test.hlsl", std::string(source));
  try {
    return driver::compile(driver::parseOptions(arguments), files);
  } catch (const driver::OptionError& error) {
    throw std::runtime_error(error.message);
  }
}

Uints runContainer(std::span<const u8> container, const RunOptions& options, std::string_view build) {
  exec::Resource input{.bytes = std::vector<u8>(options.input.size() * 4)};
  for (size_t i = 0; i < options.input.size(); ++i)
    input.write(i * 4, exec::Scalar::I32, options.input[i].bits, false);
  EndOfWrites writes;
  exec::Resource output{.bytes = std::vector<u8>(outputSize), .observer = &writes};
  exec::FixedBindings bindings;
  bindings.bind({exec::Table::ShaderResource}, input);
  bindings.bind({exec::Table::ConstantBuffer}, input);
  bindings.bind({exec::Table::UnorderedAccess}, output);

  const exec::Shader shader(container);
  const exec::Outcome outcome =
      exec::dispatch(exec::decode(shader), bindings, {options.groups, options.waveSize, 10'000'000});
  if (!outcome.hazards.empty())
    throw std::runtime_error(fmt::format("{}, {}", build, outcome.hazards[0].message));

  Uints words;
  for (u64 offset = 0; offset < writes.end; offset += 4)
    words.push_back(output.read(offset, exec::Scalar::I32));
  return words;
}

std::vector<u8> validContainerOf(driver::Result result, std::string_view flags) {
  if (!result.succeeded)
    throw std::runtime_error(fmt::format("with flags '{}':\n{}", flags, result.diagnostics));
  if (const validate::Report report = validate::validateFile(result.container); !report.findings.empty())
    throw std::runtime_error(fmt::format("with flags '{}':\n{}", flags, validate::describe(report.findings[0])));
  return std::move(result.container);
}

std::vector<u8> compile(std::string_view source, std::string_view flags) {
  return validContainerOf(runCompiler(source, flags), flags);
}

bool haveSameProgram(std::span<const u8> first, std::span<const u8> second) {
  const auto programOf = [](std::span<const u8> file) {
    return container::readContainer(file).find(container::PartKind::Program)->data;
  };
  return std::ranges::equal(programOf(first), programOf(second));
}

std::string listingOf(std::string_view source, std::string_view flags) {
  return listing::disassemble(compile(source, flags));
}

std::string diagnosticsOf(std::string_view source, std::string_view flags) {
  return runCompiler(source, flags).diagnostics;
}

Uints runWords(std::string_view source, const RunOptions& options, bool areFloats) {
  Uints words = runContainer(compile(source, options.flags), options, "by default");
  const Uints plain = runContainer(compile(source, options.flags + " -Od"), options, "with -Od");
  if (words.size() != plain.size())
    throw std::runtime_error(
        fmt::format("{} words are written by default, but {} with -Od", words.size(), plain.size()));
  for (size_t i = 0; i < words.size(); ++i)
    if (words[i] != plain[i] && !(areFloats && areClose(words[i], plain[i])))
      throw std::runtime_error(fmt::format("word {} is {:#x} by default, but {:#x} with -Od", i, words[i], plain[i]));
  return words;
}

std::string shaderAround(std::string_view body, std::string_view type, std::string_view declarations) {
  return fmt::format(R"(StructuredBuffer<{0}> input : register(t0);
RWStructuredBuffer<{0}> output : register(u0);
static uint outputCount = 0;
void put({0} value) {{ output[outputCount++] = value; }}
void put2({0}2 value) {{ put(value.x); put(value.y); }}
void put3({0}3 value) {{ put2(value.xy); put(value.z); }}
void put4({0}4 value) {{ put3(value.xyz); put(value.w); }}
{1}
[numthreads(1, 1, 1)] void main() {{
{2}
}}
)",
                     type, declarations, body);
}

} // namespace dxilc::test
