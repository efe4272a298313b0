#include "dxilc/dxilc.h"

#include <array>
#include <cfenv>
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <pthread.h>
#include <thread>
#include <unistd.h>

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

TEST(CApi, Links) {
  const auto libraryOf = [](const char* name, std::string_view source) {
    const char* const profile = "-Tlib_6_3";
    const dxilc_request request{.source = {source.data(), source.size()}, .arguments = &profile, .argument_count = 1};
    const std::string file = outputOf(own(dxilc_compile(&request)));
    return std::unique_ptr<dxilc_library, void (*)(dxilc_library*)>(
        dxilc_library_create(name, file.data(), file.size()), dxilc_library_free);
  };
  const auto link = [](std::vector<const dxilc_library*> libraries) {
    const char* const arguments[] = {"-Tps_6_0", "-Fc", "listing"};
    return own(dxilc_link(libraries.data(), libraries.size(), arguments, std::size(arguments)));
  };
  const auto errorOf = [](const CResult& result) { return outputOf(result, DXILC_OUTPUT_DIAGNOSTICS); };
  const auto entry =
      libraryOf("entry", "float f(float); [shader(\"pixel\")] float main() : SV_Target { return f(3); }");
  const auto square = libraryOf("square", "export float f(float x) { return x * x; }"), empty = libraryOf("empty", "?");
  EXPECT_NE(outputOf(link({entry.get(), square.get()}), DXILC_OUTPUT_LISTING).find("float 9.0"), std::string::npos);
  EXPECT_EQ(errorOf(link({entry.get()})), "error: the function 'f' is called in 'entry', but no library exports it\n");
  EXPECT_TRUE(errorOf(link({entry.get(), empty.get()})).starts_with("error: empty: at byte 0: "));
  EXPECT_FALSE(dxilc_result_succeeded(link({}).get()));
  EXPECT_FALSE(dxilc_result_succeeded(link({nullptr}).get()));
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
  for (const auto inspect : {dxilc_validate, dxilc_disassemble, dxilc_reflect})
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

TEST(CApi, ReflectsAContainerOrItsReflection) {
  const CResult compiled =
      compileInC("struct BufferHandle { uint index; }; struct Layer { BufferHandle weights; } layer;"
                 "uint main() : SV_Target { return layer.weights.index; }");
  for (const dxilc_output kind : {DXILC_OUTPUT_CONTAINER, DXILC_OUTPUT_REFLECTION}) {
    const std::string file = outputOf(compiled, kind);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "\"weights\"",
                        outputOf(own(dxilc_reflect(file.data(), file.size())), DXILC_OUTPUT_REFLECTION_JSON));
  }
}

TEST(CApi, GivesThePdbAndItsName) {
  const CResult result = compileInC(plainShader, {"-Zi"});
  EXPECT_TRUE(outputOf(result, DXILC_OUTPUT_PDB).starts_with("Microsoft C/C++ MSF"));
  const std::string name = outputOf(result, DXILC_OUTPUT_DEBUG_NAME);
  EXPECT_TRUE(name.ends_with(".pdb"));
  EXPECT_NE(outputOf(result).find(name), std::string::npos);
}

TEST(CApi, ACompilerSeesEachChangeOnAnyThread) {
  const std::unique_ptr<dxilc_compiler, void (*)(dxilc_compiler*)> compiler(dxilc_compiler_create(),
                                                                            dxilc_compiler_free);
  const auto include = [](void* context, const char*, dxilc_buffer* contents) {
    const std::string& header = *static_cast<std::string*>(context);
    *contents = {header.data(), header.size()};
    return true;
  };
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads)
    thread = std::jthread([&] {
      for (int run = 0; run < 16; ++run) {
        std::string header = "float main() : SV_Target { return " + std::to_string(run / 4) + "; }";
        const dxilc_request request{.include = include, .include_context = &header, .compiler = compiler.get()};
        EXPECT_EQ(outputOf(compileInC("#include \"a.h\"", {}, request)), outputOf(compileInC(header)));
      }
    });
}

TEST(CApi, GivesTheSameBytesHoweverAFileWasSaved) {
  const auto replaced = [](std::string text, char old, std::string_view replacement) {
    for (size_t at = text.rfind(old); at != std::string::npos; at = at ? text.rfind(old, at - 1) : std::string::npos)
      text.replace(at, 1, replacement);
    return text;
  };
  const auto utf16 = [](std::string_view text, bool isBigEndian) {
    std::string bytes = isBigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : text)
      bytes += isBigEndian ? std::string{0, c} : std::string{c, 0};
    return bytes;
  };
  const std::string clean = "#define V \\\n  __LINE__ // ?\n#if V\nfloat main() : SV_Target { return V; }\n#endif\n";
  const std::string expected = outputOf(compileInC(clean));
  ASSERT_FALSE(expected.empty());

  const std::filesystem::path folder = testing::TempDir() + "dxilc-\xC3\xA9\xE6\x97\xA5-" + std::to_string(getpid());
  std::filesystem::create_directories(folder / "Lib");
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + clean, utf16(clean, false), utf16(replaced(clean, '\n', "\r\n"), true),
        replaced(clean, '\n', "\r\n"), replaced(clean, '\n', "\r"), replaced(clean, '?', "caf\xE9"),
        clean.substr(0, clean.size() - 1)}) {
    std::ofstream(folder / "Lib/Saved.h") << saved;
    EXPECT_EQ(outputOf(compileInC(saved)), expected) << saved;
    EXPECT_EQ(outputOf(compileInC("#include \"lib\\SAVED.H\"", {"-I", folder.c_str()}, {.include_from_disk = true})),
              expected)
        << saved;
  }
  std::filesystem::remove_all(folder);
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
