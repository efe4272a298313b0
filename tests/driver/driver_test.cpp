#include "driver/fixture.h"
#include "host/driver/option_table.h"
#include "host/driver/text_outputs.h"

#include <gtest/gtest.h>
#include <thread>

namespace dxilc::driver {
namespace {

using testing::IsSubstring;

std::string errorOf(std::string line) {
  try {
    parseLine(std::move(line));
  } catch (const OptionError& error) {
    return error.message;
  }
  return "";
}

TEST(Options, TakeEverySpelling) {
  for (
      const char* line :
      {"-T cs_6_2 -E go -HV 2018 -D A=1 -I inc -Fo o -enable-16bit-types -all-resources-bound a.hlsl",
       R"("-T cs_6_2" "-E  go" "-HV 2018" "-D A=1" "-I inc" "-Fo o" -enable-16bit-types -all-resources-bound a.hlsl "")",
       "a.hlsl /Tcs_6_2 /Ego /HV2018 /DA=1 /Iinc /Foo /enable_16bit_types /all_resources_bound /nologo",
       "-T ps_6_0 -T=cs_6_2 -Ego --HV=2018 -DA=1 -opt-select x y -Iinc -Fo=o --enable-16bit-types "
       "-all_resources_bound a.hlsl"}) {
    const Options options = parseLine(line);
    EXPECT_EQ(options.source.target.stage, Stage::Compute);
    EXPECT_EQ(options.source.target.shaderModel, (Version{6, 2}));
    EXPECT_EQ(options.source.language, Language::Hlsl2018);
    EXPECT_EQ(options.source.defines, Strings{"A=1"});
    EXPECT_EQ(options.source.includeFolders, Strings{"inc"});
    EXPECT_EQ((Strings{options.entryPoint, options.input, options.outputs.object}), (Strings{"go", "a.hlsl", "o"}));
    EXPECT_TRUE(options.source.target.native16Bit && options.emit.allResourcesBound);
  }
}

TEST(Options, TellAbsolutePathsFromOptions) {
  for (const std::string path :
       {"/home/a.hlsl", "/Data/a.hlsl", "/Temp/a.hlsl", "/include/a.hlsl", "/Work/a.hlsl", "/Entry.hlsl"})
    EXPECT_EQ(parseLine("/I/usr/include -T cs_6_0 " + path).input, path);
}

TEST(Options, FillInDefaults) {
  EXPECT_EQ(parseLine("-T vs_6_0 stray a").input, "a");
  EXPECT_EQ(parseLine("-T vs_6_0 a").entryPoint, "main");
  EXPECT_EQ(parseLine("-T lib_6_3 -E x a").entryPoint, "");
  EXPECT_EQ(parseLine("-T vs_6_0 -Gec a").source.language, Language::Hlsl2016);
  EXPECT_TRUE(parseLine("-T lib_6_7 a").payloadQualifiers);
  EXPECT_FALSE(parseLine("-T lib_6_7 -disable-payload-qualifiers a").payloadQualifiers);
  EXPECT_TRUE(parseLine("-T vs_6_0 -Od -O3 a").emit.optimized);
  EXPECT_EQ(parseLine("-P x.y/a.hlsl").outputs.preprocessed, "x.y/a.i");
  EXPECT_EQ(parseLine("-P out a.hlsl").outputs.preprocessed, "out");
  EXPECT_EQ(parseLine("a.hlsl -P out").input, "a.hlsl");
  EXPECT_EQ(parseLine("-T vs_6_0 -MD x.y/a").outputs.dependencies, "x.y/a.d");
  EXPECT_EQ(parseLine("-T vs_6_0 -MD a").action, Action::ListDependencies);
  EXPECT_EQ(parseLine("-T vs_6_0 -MD -Fo o a").action, Action::Compile);
}

TEST(Options, SkipWhatChangesNothing) {
  for (const std::string skipped :
       {"-zzz -Qunused-arguments -funroll-loops --x=1", "-fvk-use-dx-layout -fspv-target-env=vulkan1.2",
        "-fvk-t-shift 100 all -fvk-bind-register t0 0 1 2", "-fspv-max-id FFFF -Oconfig=-O", "-mllvm -x"})
    EXPECT_EQ(parseLine("-T cs_6_0 a " + skipped).input, "a") << skipped;
  EXPECT_EQ(parseLine("-T cs_6_0 -Qunused-arguments -zzz /Data/a.hlsl").input, "/Data/a.hlsl");
  EXPECT_TRUE(parseLine("-T cs_6_0 -fspv-debug=line a").debug.full);
}

TEST(Options, NameTheHeadersArrayInC) {
  EXPECT_EQ(parseLine("-T cs_6_0 -Fh h a").headerVariable, "g_main");
  EXPECT_EQ(parseLine("-T lib_6_3 -Fh h a").headerVariable, "g_library");
  EXPECT_EQ(parseLine("-T cs_6_0 -Fh h -E N::m a").headerVariable, "g_N_m");
  EXPECT_EQ(parseLine("-T cs_6_0 -Fh h -E caf\xC3\xA9_2 a").headerVariable, "g_caf__2");
  EXPECT_EQ(parseLine("-T cs_6_0 -Fh h -Vn shaders::blur a").headerVariable, "shaders::blur");
}

TEST(Options, NameEachFault) {
  const std::pair<std::string, std::string> cases[] = {
      {"-T cs_6_0 -Zi -Zs a", "-Zi and -Zs cannot"},
      {"-T cs_6_0 -Zs -Qembed_debug a", "-Qembed_debug needs -Zi"},
      {"-T cs_6_0 -Zss a", "-Zss needs -Zi or -Zs"},
      {"-T cs_6_0 -Zi -Zss -Zsb a", "-Zsb and -Zss cannot"},
      {"-T cs_6_0 -Qstrip_priv -setprivate p a", "only one of"},
      {"-dumpbin -extractrootsignature a", "needs -Fo"},
      {"-T cs_6_0 -frob a", "unknown option '-frob'"},
      {"-T cs_6_0 -metal a", "'-metal' is not supported"},
      {"-T cs_6_0 -Qunused-arguments -metal a", "'-metal' is not supported"},
      {"-T cs_6_0 -fvk-use-no-layout a", "unknown option '-fvk-use-no-layout'"},
      {"-T cs_6_0 a -fvk-bind-register t0 0 1", "needs a value"},
      {"a -T", "'-T' needs a value"},
      {"-T cs_6_0", "no input file; see --help"},
      {"a", "no target profile"},
      {"-T ps_3_0 a", "invalid profile"},
      {"-T ms_6_4 a", "invalid profile"},
      {"-T cs_6_11 a", "newest shader model is 6.10"},
      {"-T lib_6_1 a", "needs -Vd"},
      {"-T cs_6_0 -HV 2020 a", "invalid value '2020' for -HV"},
      {"-T cs_6_0 -Fh h -Vn a;b a", "invalid value 'a;b'"},
      {"-T cs_6_0 -Fh h -Vn 2d a", "invalid value '2d'"},
      {"-T cs_6_0 -Fh h -Vn a:b a", "invalid value 'a:b'"},
      {"-T cs_6_0 -Fh h -Vn a:: a", "invalid value 'a::'"},
      {"-T cs_6_0 -Fh h -Vn default a", "invalid value 'default'"},
      {"-T cs_6_0 -enable-16bit-types a", "needs shader model 6.2"},
      {"-T cs_6_6 -validator-version 1.5 a", "does not know the profile"},
      {"-T cs_6_0 -Zpr -Zpc a", "cannot be used together"},
      {"-T cs_6_0 -exports f a", "need a library profile"},
      {"@line", "limit of 256 response files"},
      {"@none", "cannot read the response file 'none'"}};
  for (const auto& [line, message] : cases)
    EXPECT_PRED_FORMAT2(IsSubstring, message, errorOf(line));
}

TEST(Options, AreAllInTheManual) {
  const std::string manual = preprocess::DiskFileSystem().read("../../docs/options.md").value_or(FileContents{}).bytes;
  for (const OptionSpec& spec : optionTable()) {
    // The manual names Vulkan's options by their families.
    const bool isVulkans = spec.name.starts_with("fvk-") || spec.name.starts_with("fspv-");
    const std::string_view name = isVulkans ? spec.name.substr(0, spec.name.find('-') + 1) : spec.name;
    EXPECT_NE(manual.find(fmt::format("`-{}", name)), std::string::npos) << spec.name;
  }
}

TEST(Options, ComeFromResponseFiles) {
  EXPECT_EQ(split("\xEF\xBB\xBF# comment\r\n-I \"C:\\my dir\\x\"\t-DS=\\\"a\\\" \"\" a\"b c\"d"),
            (Strings{"-I", "C:\\my dir\\x", "-DS=\"a\"", "", "ab cd"}));
}

TEST(Compile, ObeysWarningOptions) {
  const auto outcome = [](const std::string& options) {
    const Result result = compileText("-P " + options, "#define A 1\n#define A 2");
    return !result.succeeded ? "error" : result.diagnostics.empty() ? "silent" : "warning";
  };
  EXPECT_STREQ(outcome("-Wno-such-thing"), "warning");
  EXPECT_STREQ(outcome("-WX"), "error");
  EXPECT_STREQ(outcome("-WX -Wno-macro-redefined"), "silent");
  EXPECT_STREQ(outcome("-Wno-macro-redefined -Wmacro-redefined"), "warning");
  EXPECT_STREQ(outcome("-Wno-error=macro-redefined -WX"), "warning");
  EXPECT_STREQ(outcome("-Werror=macro-redefined"), "error");
  EXPECT_STREQ(outcome("-no-warnings -WX"), "silent");
}

TEST(Compile, ListsHeaders) {
  const Result result = compileText("-T cs_6_0 -M -H",
                                    "#include \"h.h\"\n#include \"h.h\"\n#include \"sub/i.h\"\n#include <type_traits>");
  EXPECT_EQ(result.dependencies, (Strings{"a.hlsl", "h.h", "sub/i.h"}));
  EXPECT_PRED_FORMAT2(IsSubstring, "; Opening file [./sub/i.h], stack top [1]", result.report);
}

TEST(Compile, MakesTheContainersThatAreAskedFor) {
  using container::PartKind;
  const Result plain = compileText("-T cs_6_0 -rootsig-define RS", kernel);
  ASSERT_TRUE(plain.succeeded) << plain.diagnostics;
  EXPECT_EQ(container::readContainer(plain.container).digest, container::computeDigest(plain.container));
  EXPECT_TRUE(hasPart(plain.container, PartKind::RootSignature) && hasPart(plain.container, PartKind::Statistics));

  const Result stripped =
      compileText("-T cs_6_0 -rootsig-define RS -Qstrip_rootsignature -Qstrip_reflect -Fre r", kernel);
  EXPECT_FALSE(hasPart(stripped.container, PartKind::RootSignature) ||
               hasPart(stripped.container, PartKind::Statistics));
  EXPECT_TRUE(textOf(stripped.reflection).starts_with("STAT"));
  EXPECT_EQ(textOf(stripped.reflection).substr(8), textOf(partOf(plain.container, PartKind::Statistics)));
  EXPECT_EQ(stripped.rootSignature, compileText("-T rootsig_1_1 -E RS", kernel).container);
  EXPECT_EQ(container::readContainer(compileText("-T cs_6_0 -Vd", kernel).container).digest, container::Digest{});
}

TEST(Compile, TakesARootSignatureThatDoesNotFitOnlyWithoutValidation) {
  const std::string options = "-T cs_6_0 -rootsig-define OTHER -DOTHER=\\\"UAV(u1)\\\"";
  EXPECT_PRED_FORMAT2(IsSubstring, "invalid root signature", compileText(options, kernel).diagnostics);
  const Result result = compileText(options + " -Vd", kernel);
  ASSERT_TRUE(result.succeeded) << result.diagnostics;
  EXPECT_TRUE(hasPart(result.container, container::PartKind::RootSignature));
}

TEST(Compile, MakesCostlyProductsOnlyIfWanted) {
  preprocess::MemoryFileSystem files;
  files.add("a.hlsl", kernel);
  Options options = parseLine("-T cs_6_0 -Qstrip_reflect a.hlsl");
  const Result plain = compile(options, files);
  EXPECT_TRUE(plain.listing.empty() && plain.reflection.empty() && plain.reflectionJson.empty());
  options.wanted = {.listing = true, .reflection = true, .reflectionJson = true};
  const Result full = compile(options, files);
  EXPECT_FALSE(full.listing.empty() || full.reflection.empty() || full.reflectionJson.empty());
  EXPECT_EQ(full.container, plain.container);
}

TEST(Compile, GivesTheSameBytesOnEveryThread) {
  std::vector<u8> other;
  std::thread thread([&other] { other = compileText("-T cs_6_0", kernel).container; });
  const std::vector<u8> own = compileText("-T cs_6_0", kernel).container;
  thread.join();
  EXPECT_FALSE(own.empty());
  EXPECT_EQ(own, other);
}

TEST(Compile, ReportsErrorsInOrderAndWithoutEchoes) {
  const Result result =
      compileText("-T cs_6_0 -fno-caret-diagnostics", "static int a = unknown;\nstatic int b = ;\nstatic int c = b;");
  EXPECT_FALSE(result.succeeded);
  EXPECT_TRUE(result.diagnostics.starts_with("a.hlsl:1:16: error:")) << result.diagnostics;
  EXPECT_PRED_FORMAT2(IsSubstring, "a.hlsl:2:16: error:", result.diagnostics);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "a.hlsl:3", result.diagnostics);
}

TEST(Compile, HasBuiltinHeaders) {
  EXPECT_EQ(compileText("-T lib_6_3 -fsyntax-only", R"(#include <dx/linalg.h>
#include <vector_utils>
_Static_assert(hlsl::is_same<int, int>::value && !hlsl::is_same<int, uint>::value && !hlsl::is_signed<uint>::value, "");
_Static_assert(hlsl::is_arithmetic_vector<float3>::value && !hlsl::is_vector<float>::value, "");
float2 middle(float4 v) { return hlsl::slice<1, 2>(v) + hlsl::slice<2>(v); })")
                .diagnostics,
            "");
}

TEST(TextOutputs, KeepUsersTextAsText) {
  EXPECT_EQ(makeHeader(std::vector<u8>{1, 0xab}, "; \"*/\n#endif \\\n\n", "g_x"),
            "// ; \"*/\n// #endif \\ ;\n//\n\nconst unsigned char g_x[] = {\n  0x01, 0xab\n};\n");
  EXPECT_EQ(makeDependencyRule("o ut", Strings{"a#$", "b\\ c"}), "o\\ ut: a\\#$$ \\\n b\\\\\\ c\n");
  EXPECT_EQ(makeDependencyRule("C:/o:%|", Strings{"D:\\a:%|;"}), R"(C:/o\:\%|: D:\a\:%\|\\\;)"
                                                                 "\n");
  EXPECT_EQ(makeDependencyRule("o=1", Strings{"a=1", "b=1"}), "o$(strip =)1: $^ a=1 \\\n b=1\n");
  EXPECT_EQ(makeDependencyRule("/x=1/o", Strings{"/x=1/a"}), "/x=1/o: /x=1/a\n");
  EXPECT_EQ(makeDependencyRule("out", Strings{"a\nb"}), std::nullopt);
  EXPECT_EQ(preprocess::decodeText(encodeText("\xC3\xA9", TextEncoding::Utf16)), "\xC3\xA9");
}

} // namespace
} // namespace dxilc::driver
