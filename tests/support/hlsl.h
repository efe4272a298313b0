#pragma once

#include "base/integers.h"

#include <array>
#include <bit>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dxilc::driver {
struct Result;
}

/// Compiles and runs HLSL in the test's own process. Each function throws std::runtime_error, which fails the test with
/// the reason, if the shader does not compile, is not valid, or has undefined behaviour.
///
///     EXPECT_EQ(evaluate<int>("put(input[0] / 2); put2(int2(1, 2).yx);", {.input = {7}}), (Ints{3, 2, 1}));
namespace dxilc::test {

using Uints = std::vector<u32>;
using Ints = std::vector<i32>;
using Floats = std::vector<float>;

/// 32 bits of a buffer.
struct Word {
  Word(u32 value) : bits(value) {}
  Word(i32 value) : bits(value) {}
  Word(float value) : bits(std::bit_cast<u32>(value)) {}
  Word(double value) : Word(static_cast<float>(value)) {}

  u32 bits;
};

struct RunOptions {
  /// Bound to both t0 and b0.
  std::vector<Word> input;
  /// For `evaluate`: HLSL that goes before the entry point.
  std::string declarations;
  /// Separated by spaces. They come after "-T cs_6_6", and so can replace it.
  std::string flags;
  std::array<u32, 3> groups{1, 1, 1};
  u32 waveSize = 32;
};

/// The source is the file test.hlsl.
driver::Result runCompiler(std::string_view source, std::string_view flags);

/// These two serve any front end. The flags and `build` name the compile in an error.
std::vector<u8> validContainerOf(driver::Result result, std::string_view flags);
Uints runContainer(std::span<const u8> container, const RunOptions& options, std::string_view build);

/// The container, which the validator has read back and accepted.
std::vector<u8> compile(std::string_view source, std::string_view flags = {});
/// Whether two containers have the same DXIL part.
bool haveSameProgram(std::span<const u8> first, std::span<const u8> second);
std::string listingOf(std::string_view source, std::string_view flags = {});
/// The errors and warnings, as the compiler prints them for a file named test.hlsl. It does not throw for them.
std::string diagnosticsOf(std::string_view source, std::string_view flags = {});

/// Runs a compute shader, and returns the words of u0 up to the last one written. Words that it skips are zero.
/// The shader is compiled by default and with -Od, and it is an error if the two disagree.
Uints runWords(std::string_view source, const RunOptions& options = {}, bool areFloats = false);

template <class T = u32> std::vector<T> run(std::string_view source, const RunOptions& options = {}) {
  std::vector<T> values;
  for (const u32 word : runWords(source, options, std::is_floating_point_v<T>))
    values.push_back(std::bit_cast<T>(word));
  return values;
}

/// A shader of one thread around `body`, which can use these:
///
///     StructuredBuffer<TYPE> input;
///     RWStructuredBuffer<TYPE> output;
///     void put(TYPE);     // Appends to output. It also takes a scalar of another type, and converts it.
///     void put2(TYPE2);   // Likewise put3 and put4.
std::string shaderAround(std::string_view body, std::string_view type, std::string_view declarations = {});

/// Runs `shaderAround` the body, where TYPE is uint, int or float after T.
template <class T = u32> std::vector<T> evaluate(std::string_view body, const RunOptions& options = {}) {
  const char* type = std::is_floating_point_v<T> ? "float" : std::is_signed_v<T> ? "int" : "uint";
  return run<T>(shaderAround(body, type, options.declarations), options);
}

} // namespace dxilc::test
