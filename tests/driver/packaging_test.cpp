// Debug information, and the options that edit a container.

#include "driver/fixture.h"
#include "dxil/container/pdb.h"
#include "dxil/listing/listing.h"
#include "dxil/module/bitcode.h"
#include "dxil/module/debug_info.h"
#include "dxil/module/module.h"
#include "host/driver/stored_compile.h"

#include <gtest/gtest.h>

namespace dxilc::driver {
namespace {

using container::PartKind;
using namespace std::string_literals;
using testing::IsSubstring;

const dxil::Metadata& follow(const dxil::Module& module, const dxil::Metadata& node, std::string_view field) {
  return module[dxil::MetadataId{static_cast<u32>(debugField(node, field))}];
}

/// Such as "callee h.h:2 < main a.hlsl:7".
std::string callStackOf(const dxil::Module& module, u64 line, const dxil::Metadata& scope,
                        const dxil::Metadata& inlinedAt) {
  const dxil::Metadata& function =
      scope.debugKind == dxil::DebugKind::Subprogram ? scope : follow(module, scope, "scope");
  std::string stack = fmt::format("{} {}:{}", follow(module, function, "name").text,
                                  follow(module, follow(module, scope, "file"), "filename").text, line);
  if (inlinedAt.kind != dxil::MetadataKind::Null)
    stack += " < " + callStackOf(module, debugField(inlinedAt, "line"), follow(module, inlinedAt, "scope"),
                                 follow(module, inlinedAt, "inlinedAt"));
  return stack;
}

/// Of each call of a unary operation in the embedded debug module.
Strings callStacksOf(const Result& result) {
  const std::vector<u8> part = partOf(result.container, PartKind::DebugProgram);
  const dxil::Module module = dxil::readBitcode(container::readProgram({.data = part}).bitcode);
  Strings stacks;
  for (const dxil::Function& function : module.functions)
    for (u32 index = 0; index < function.instructions.size(); ++index) {
      const dxil::Instruction& instruction = function.instructions[index];
      const dxil::DebugLocation at = function.debugLocation(index);
      if (instruction.opcode == dxil::Opcode::Call && module.function(instruction.callee()).name == "dx.op.unary.f32")
        stacks.push_back(callStackOf(module, at.line, module[at.scope], module[at.inlinedAt]));
    }
  return stacks;
}

TEST(DebugInfo, GivesEachInstructionItsFileLineAndCallers) {
  const char* source = R"(#include "math.h"
float outer(float x) {
  return inner(cos(x));
}
float main(float x : X) : SV_Target {
  x = outer(x);
  x = inner(x);
#include "body.h"
#line 500 "elsewhere"
  return ROOT(x);
})";
  const Files headers = {{"math.h", "#define ROOT(x) sqrt(x)\nfloat inner(float x) {\n  return sin(x);\n}"},
                         {"body.h", "\nx = tan(x);"}};
  for (const std::string level : {"-O3", "-Od"}) {
    const Result result = compileText("-T ps_6_0 -Zi -Qembed_debug " + level, source, headers);
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    EXPECT_EQ(callStacksOf(result),
              (Strings{"outer a.hlsl:3 < main a.hlsl:6", "inner ./math.h:3 < outer a.hlsl:3 < main a.hlsl:6",
                       "inner ./math.h:3 < main a.hlsl:7", "main ./body.h:2", "main a.hlsl:10"}));
    EXPECT_EQ(partOf(result.container, PartKind::Program),
              partOf(compileText("-T ps_6_0 " + level, source, headers).container, PartKind::Program));
  }
}

TEST(DebugInfo, DescribesEachFunctionOfALibrary) {
  const Result result = compileText("-T lib_6_3 -Zi -Qembed_debug", R"(export float f(float x) { return sin(x); }
export float g(float x) { return f(x) + 1; })");
  ASSERT_TRUE(result.succeeded) << result.diagnostics;
  EXPECT_EQ(callStacksOf(result), (Strings{"f a.hlsl:1", "f a.hlsl:1 < g a.hlsl:2"}));
  EXPECT_EQ(partNamesOf(result.container), "SFI0 RDAT ILDB STAT ILDN HASH DXIL ");
}

TEST(DebugInfo, LeavesLateErrorsInTheirPlace) {
  const char* source = "RWBuffer<uint> b;\nvoid f() {\n  uint n = b[0]; [unroll] while (n--) b[1] = 1;\n}\n"
                       "[numthreads(1, 1, 1)] void main() { f(); }";
  const Result result = compileText("-T cs_6_0 -Zi", source);
  EXPECT_TRUE(result.diagnostics.starts_with("a.hlsl:3:")) << result.diagnostics;
  EXPECT_EQ(result.diagnostics, compileText("-T cs_6_0", source).diagnostics);
}

TEST(DebugInfo, PutsEachPartWhereDxcDoes) {
  const std::array<std::string, 3> cases[] = {
      {"", "STAT HASH DXIL ", ""},
      {"-Zsb", "STAT ILDN HASH DXIL ", ""},
      {"-Zi", "STAT ILDN HASH DXIL ", "ILDN HASH SRCI VERS ILDB "},
      {"-Zi -Qembed_debug -Qstrip_debug", "ILDB STAT ILDN HASH DXIL ", "ILDN HASH SRCI VERS ILDB "},
      {"-Zi -Qsource_in_debug_module", "STAT ILDN HASH DXIL ", "ILDN HASH VERS ILDB "},
      {"-Zs -Qstrip_reflect", "ILDN HASH DXIL ", "ILDN HASH SRCI STAT VERS "},
      {"-Zs -Qpdb_in_private", "STAT ILDN HASH DXIL PRIV ", "ILDN HASH SRCI STAT VERS "},
      {"-Zi -validator-version 1.0", "STAT DXIL ", "SRCI VERS ILDB "}};
  for (const auto& [options, inContainer, inPdb] : cases) {
    const Result result = compileText("-T cs_6_0 " + options, kernel);
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    EXPECT_EQ(partNamesOf(result.container), "SFI0 ISG1 OSG1 PSV0 " + inContainer) << options;
    EXPECT_EQ(result.pdb.empty() ? "" : partNamesOf(container::readPdb(result.pdb)), inPdb) << options;
  }
}

TEST(DebugInfo, IsEmbeddedIfItHasNoOtherPlace) {
  for (const bool isStripped : {false, true}) {
    preprocess::MemoryFileSystem files;
    files.add("a", kernel);
    Options options = parseLine("-T cs_6_0 -WX -Zi a"s + (isStripped ? " -Qstrip_debug" : ""));
    options.debug.discardsPdb = options.debug.embedsByDefault = true;
    const Result result = compile(options, files);
    ASSERT_TRUE(result.succeeded);
    EXPECT_NE(hasPart(result.container, PartKind::DebugProgram), isStripped);
    EXPECT_EQ(
        result.diagnostics,
        isStripped
            ? ""
            : "warning: debug information has no file and is embedded in the container; give -Fd or -Qembed_debug\n");
  }
}

TEST(DebugInfo, HasANameOfLimitedLength) {
  try {
    parseLine("-T cs_6_0 -Zi a -Fd " + std::string(container::maxDebugNameSize + 1, 'x'));
    ADD_FAILURE() << "the path was taken";
  } catch (const OptionError& error) {
    EXPECT_EQ(error.message, "the path after -Fd is too long");
  }
}

TEST(DebugInfo, IsNamedByItsFileOrByTheHash) {
  const auto nameOf = [](const std::string& options, const std::string& comment = "") {
    return compileText("-T cs_6_0 -Zs " + options, kernel + comment).debugName;
  };
  const Result plain = compileText("-T cs_6_0", kernel);
  EXPECT_EQ(nameOf("-Fd out/x.pdb"), "out/x.pdb");
  EXPECT_EQ(nameOf("-Fd out/"),
            container::hexadecimalOf(container::readShaderHash({.data = plain.shaderHash}).digest) + ".pdb");
  EXPECT_EQ(nameOf(""), nameOf("", "// other"));
  EXPECT_NE(nameOf("-Zss"), nameOf("-Zss", "// other"));
  EXPECT_EQ(compileText("-T cs_6_0 -Zs -Zss", kernel).shaderHash.front(), 1);
}

TEST(DebugInfo, HoldsTheSourcesAndArguments) {
  const Result result =
      compileText("-Tcs_6_0 -DA /D B=2 -Wno-conversion -Zi -Qembed_debug", "#include \"h.h\""s + kernel);
  const std::string embedded = listing::disassemble(result.container);
  for (
      const char* text :
      {R"(!{!"./h.h", !"#pragma once\0A#include \22sub/i.h\22"})", R"(!{!"./sub/i.h", !""})", R"(!{!"A=1", !"B=2"})",
       R"(!{!"-E", !"main", !"-T", !"cs_6_0", !"-D", !"A", !"-D", !"B=2", !"-Wno-conversion", !"-Zi", !"-Qembed_debug"})"})
    EXPECT_PRED_FORMAT2(IsSubstring, text, embedded);

  EXPECT_PRED_FORMAT2(IsSubstring, kernel, readStoredCompile(result.pdb).files.front().text);
  const std::string sourceInfo = textOf(partOf(container::readPdb(result.pdb), PartKind::SourceInfo));
  EXPECT_NE(sourceInfo.find("E\0main\0T\0cs_6_0\0D\0A\0D\0B=2\0Wno-conversion\0\0Zi\0\0"s), std::string::npos);
  const std::string inPdb = listing::disassemble(result.pdb);
  EXPECT_PRED_FORMAT2(IsSubstring, "; line:4 col:", inPdb);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "#pragma", inPdb);
}

TEST(Pdb, KeepsItsContentsAtAnySize) {
  // The largest needs more than one block to list the blocks of its directory.
  for (const size_t size : {1, 512, 300'000, 9'000'000}) {
    std::vector<u8> contents(size);
    for (size_t at = 0; at < size; at += 509)
      contents[at] = static_cast<u8>(at / 509 + 1);
    EXPECT_TRUE(container::readPdb(container::writePdb(contents, {})) == contents) << size;
  }
}

TEST(Pdb, IsRefusedWhereverItIsCutShort) {
  const std::vector<u8> pdb = container::writePdb(std::vector<u8>(600), {});
  for (size_t size = 0; size <= pdb.size() - 512; size += 16)
    EXPECT_THROW(container::readPdb(std::span(pdb).first(size)), dxil::FormatError) << size;
}

TEST(ContainerEdits, GiveWhatACompileWould) {
  const std::string bare = textOf(compileText("-T cs_6_0", kernel).container);
  const Result whole = compileText("-T cs_6_0 -rootsig-define RS", kernel);
  const Files files = {{"rs", textOf(whole.rootSignature)}, {"data", "12345"}};
  EXPECT_EQ(compileText("-T cs_6_0 -setrootsignature rs", kernel, files).container, whole.container);
  EXPECT_EQ(compileText("-dumpbin -setrootsignature rs", bare, files).container, whole.container);
  EXPECT_EQ(textOf(compileText("-dumpbin -Qstrip_rootsignature", textOf(whole.container)).container), bare);
  EXPECT_EQ(compileText("-dumpbin -extractrootsignature -Fo o", textOf(whole.container)).container,
            whole.rootSignature);
  EXPECT_EQ(compileText("-dumpbin -Qstrip_debug", textOf(compileText("-T cs_6_0 -Zi -Qembed_debug", kernel).container))
                .container,
            compileText("-T cs_6_0 -Zsb", kernel).container);

  const std::string withData = textOf(compileText("-dumpbin -setprivate data", bare, files).container);
  const Result stripped = compileText("-dumpbin -Qstrip_priv -getprivate p", withData);
  EXPECT_EQ(textOf(stripped.privateData), "12345");
  EXPECT_EQ(textOf(stripped.container), bare);
}

TEST(ContainerEdits, CheckRootSignatures) {
  const std::string shader = textOf(compileText("-T cs_6_0", kernel).container);
  const Files files = {{"good", textOf(compileText("-T rootsig_1_1 -E RS", kernel).container)},
                       {"bad", textOf(compileText("-T rootsig_1_1 -E RS", "#define RS \"UAV(u1)\"").container)}};
  EXPECT_TRUE(compileText("-dumpbin -verifyrootsignature good", shader, files).succeeded);
  const std::pair<std::string, std::string> faults[] = {
      {"-verifyrootsignature bad", "the root signature in 'bad' is invalid: the shader's resource"},
      {"-setrootsignature bad", "in 'bad' is invalid"},
      {"-setrootsignature a.hlsl", "'a.hlsl' holds no root signature"},
      {"-setrootsignature h.h", "h.h: at byte 0"},
      {"-setprivate missing", "cannot read 'missing'"},
      {"-extractrootsignature -Fo o", "no root signature"}};
  for (const auto& [options, message] : faults)
    EXPECT_PRED_FORMAT2(IsSubstring, message, compileText("-dumpbin " + options, shader, files).diagnostics);
}

TEST(ContainerEdits, RefuseMalformedMetadata) {
  const std::vector<u8> bitcode = dxil::writeBitcode(dxil::Module());
  const std::vector<u8> program = container::writeProgram({.bitcode = bitcode});
  const container::Part part{PartKind::Program, program};
  EXPECT_PRED_FORMAT2(IsSubstring, "a.hlsl: the metadata is malformed: ",
                      compileText("-dumpbin -Fre-json j", textOf(container::writeContainer({&part, 1}))).diagnostics);
}

TEST(ContainerEdits, RefuseOtherFiles) {
  for (const std::string options : {"", "-Fo o", "-Qstrip_debug -Fo o", "-Fre-json j"})
    EXPECT_PRED_FORMAT2(IsSubstring, "a.hlsl: at byte 0", compileText("-dumpbin " + options, kernel).diagnostics);
  EXPECT_PRED_FORMAT2(IsSubstring, "the file is empty", compileText("-dumpbin", "").diagnostics);
  const std::string root = textOf(compileText("-T rootsig_1_1 -E RS", kernel).container);
  EXPECT_PRED_FORMAT2(IsSubstring, "the container has no DXIL part",
                      compileText("-dumpbin -verifyrootsignature root", root, {{"root", root}}).diagnostics);
}

TEST(ContainerEdits, CanKeepReflectionInTheProgram) {
  const auto listingOf = [](const std::string& options) {
    return compileText("-T cs_6_0 -Qstrip_reflect -Fc c " + options, kernel).listing;
  };
  EXPECT_PRED_FORMAT2(IsSubstring, "!\"output\"", listingOf("-Qkeep_reflect_in_dxil"));
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "!\"output\"", listingOf(""));
}

TEST(Profiles, OfFxcBecomeShaderModel6) {
  const Result result = compileText("-T cs_5_0 -WX", kernel);
  EXPECT_EQ(result.container, compileText("-T cs_6_0", kernel).container);
  EXPECT_PRED_FORMAT2(IsSubstring, "warning: DXIL starts at shader model 6.0", result.diagnostics);
  EXPECT_TRUE(parseLine("-T ps_5_0 a").emit.reserveUnusedRegisters);
  EXPECT_FALSE(parseLine("-T ps_5_1 a").emit.reserveUnusedRegisters);
}

} // namespace
} // namespace dxilc::driver
