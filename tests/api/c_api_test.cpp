#include "dxilc/dxilc.h"

#include <array>
#include <cfenv>
#include <gtest/gtest.h>
#include <pthread.h>
#include <thread>

namespace {

using CResult = std::unique_ptr<dxilc_result, void (*)(dxilc_result*)>;

constexpr std::string_view plainShader = "float4 main(float4 p : P) : SV_Target { return p * 2; }";

CResult own(dxilc_result* result) { return {result, dxilc_result_free}; }

CResult compileInC(std::string_view source, std::vector<const char*> arguments = {}, dxilc_request request = {}) {
  arguments.push_back("-Tps_6_0");
  request.source = {source.data(), source.size()};
  request.arguments = arguments.data();
  request.argument_count = arguments.size();
  return own(dxilc_compile(&request));
}

std::string outputOf(const CResult& result, dxilc_output kind = DXILC_OUTPUT_CONTAINER) {
  const dxilc_buffer buffer = dxilc_result_output(result.get(), kind);
  return {static_cast<const char*>(buffer.data), buffer.size};
}

TEST(CApi, CompilesValidatesAndDisassembles) {
  const CResult compiled = compileInC(plainShader, {"-Qstrip_reflect"});
  ASSERT_TRUE(dxilc_result_succeeded(compiled.get()));
  EXPECT_EQ(dxilc_result_diagnostic(compiled.get(), 0), nullptr);
  EXPECT_EQ(outputOf(compiled, DXILC_OUTPUT_SHADER_HASH).size(), 20U);
  EXPECT_NE(outputOf(compiled, DXILC_OUTPUT_REFLECTION).find("STAT"), std::string::npos);
  const std::string signedFile = outputOf(compiled);
  EXPECT_EQ(signedFile.find("STAT"), std::string::npos);

  const std::string file = outputOf(compileInC(plainShader, {"-Qstrip_reflect", "-Vd"}));
  EXPECT_NE(file, signedFile);
  EXPECT_EQ(outputOf(own(dxilc_validate(file.data(), file.size()))), signedFile);
  EXPECT_NE(outputOf(own(dxilc_disassemble(file.data(), file.size())), DXILC_OUTPUT_LISTING).find("@dx.op.storeOutput"),
            std::string::npos);
  for (const auto inspect : {dxilc_validate, dxilc_disassemble})
    for (const size_t size : {size_t{0}, file.size() / 2}) {
      const CResult refused = own(inspect(file.data(), size));
      EXPECT_FALSE(dxilc_result_succeeded(refused.get()));
      EXPECT_NE(dxilc_result_diagnostic(refused.get(), 0), nullptr);
    }
}

TEST(CApi, GivesDiagnosticsWithTheirPlaces) {
  const CResult result = compileInC("float2 main(float4 p : P) : SV_Target {\n  float2 a = p;\n  return b;\n}", {},
                                    {.source_name = "/Data/a.hlsl"});
  EXPECT_FALSE(dxilc_result_succeeded(result.get()));
  EXPECT_EQ(outputOf(result), "");
  const dxilc_diagnostic* warning = dxilc_result_diagnostic(result.get(), 0);
  const dxilc_diagnostic* error = dxilc_result_diagnostic(result.get(), 1);
  ASSERT_TRUE(warning && error);
  EXPECT_EQ(warning->severity, DXILC_SEVERITY_WARNING);
  EXPECT_STREQ(warning->code, "conversion");
  EXPECT_EQ(error->severity, DXILC_SEVERITY_ERROR);
  EXPECT_STREQ(error->file, "/Data/a.hlsl");
  EXPECT_EQ(std::pair(error->line, error->column), std::pair(3U, 10U));
}

TEST(CApi, RefusesBadRequests) {
  const std::pair<CResult, std::string_view> cases[] = {
      {own(dxilc_compile(nullptr)), "error: the request is null\n"},
      {own(dxilc_validate(nullptr, 4)), "error: the data is null\n"},
      {compileInC(plainShader, {nullptr}), "error: an argument is null\n"},
      {compileInC(plainShader, {"-bogus"}), "error: unknown option '-bogus'\n"},
      {own(nullptr), ""}};
  for (const auto& [result, message] : cases) {
    EXPECT_FALSE(dxilc_result_succeeded(result.get()));
    EXPECT_EQ(outputOf(result, DXILC_OUTPUT_DIAGNOSTICS), message);
  }
}

TEST(CApi, AsksForHeadersOnTheCallersStack) {
  char marker = 0;
  const auto include = [](void* context, const char* path, dxilc_buffer* contents) {
    const char local = 0;
    EXPECT_LT(reinterpret_cast<uintptr_t>(context) - reinterpret_cast<uintptr_t>(&local), 64U << 10);
    EXPECT_TRUE(dxilc_result_succeeded(compileInC(plainShader).get()));
    *contents = {plainShader.data(), plainShader.size()};
    return std::string_view(path) == "lib/a.h";
  };
  const CResult result =
      compileInC("#include \"a.h\"", {"-I", "lib"}, {.include = include, .include_context = &marker});
  EXPECT_EQ(outputOf(result), outputOf(compileInC(plainShader)));
  EXPECT_STREQ(dxilc_result_dependency(result.get(), 1), "lib/a.h");
  EXPECT_EQ(dxilc_result_dependency(result.get(), 2), nullptr);

  const auto thrower = [](void*, const char*, dxilc_buffer*) -> bool { throw 1; };
  EXPECT_FALSE(dxilc_result_succeeded(compileInC("#include \"a.h\"", {}, {.include = thrower}).get()));
}

TEST(CApi, ReadsTheDiskOnlyIfAsked) {
  for (const bool allowed : {false, true}) {
    const CResult result =
        compileInC("#include \"../../examples/include/matrix_shape.hlsli\"", {"-P"}, {.include_from_disk = allowed});
    EXPECT_EQ(dxilc_result_succeeded(result.get()), allowed);
  }
}

TEST(CApi, CompilesDeepSourceOnASmallStack) {
  const auto work = [](void*) -> void* {
    const auto nested = [](size_t depth) {
      std::string source = "float main(float x : X) : SV_Target { return ";
      for (size_t level = 0; level < depth; ++level)
        source += "sin(";
      return compileInC(source + "x" + std::string(depth, ')') + "; }");
    };
    EXPECT_EQ(outputOf(nested(200), DXILC_OUTPUT_DIAGNOSTICS), "");
    EXPECT_FALSE(dxilc_result_succeeded(nested(100'000).get()));
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 128 << 10);
  pthread_t thread;
  ASSERT_EQ(pthread_create(&thread, &attributes, work, nullptr), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(CApi, GivesTheSameBytesOnAnyThreadInAnyRoundingMode) {
  constexpr std::string_view source = "float2 main() : SV_Target { float a = 1; return float2(a, -a) / 3; }";
  const std::string expected = outputOf(compileInC(source));
  ASSERT_FALSE(expected.empty());
  std::vector<std::jthread> threads;
  for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO})
    threads.emplace_back([&, mode] {
      std::fesetround(mode);
      for (int run = 0; run < 10; ++run)
        EXPECT_EQ(outputOf(compileInC(source)), expected);
      EXPECT_EQ(std::fegetround(), mode);
    });
}

} // namespace
