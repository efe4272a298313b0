#include "dxil/container/container.h"
#include "dxil/listing/listing.h"
#include "dxil/validate/validate.h"
#include "files/files.h"
#include "host/driver/compile.h"
#include "support/case_files.h"
#include "support/hlsl.h"

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <fstream>
#include <gmock/gmock.h>

namespace dxilc::test {
namespace {

using boost::replace_first_copy;
using container::PartKind;
using testing::HasSubstr;

const std::string doubling = shaderAround("put(2 * input[0] + 7);", "uint");

driver::Result assemble(std::string listing, std::vector<std::string> arguments = {}) {
  preprocess::MemoryFileSystem files;
  files.add("a.ll", std::move(listing));
  arguments.insert(arguments.end(), {"-assemble", "a.ll"});
  return driver::compile(driver::parseOptions(arguments), files);
}

std::vector<u8> containerOf(std::string listing) { return validContainerOf(assemble(std::move(listing)), "-assemble"); }

std::string codeOf(std::span<const u8> file) {
  const std::string listing = listing::disassemble(file);
  return listing.substr(listing.find("target datalayout"));
}

std::vector<u8> partOf(std::span<const u8> file, PartKind kind) {
  const container::Container contents = container::readContainer(file);
  const container::Part* part = contents.find(kind);
  return part ? std::vector(part->data.begin(), part->data.end()) : std::vector<u8>();
}

void expectRoundTrip(const std::vector<u8>& original) {
  const std::vector<u8> again = containerOf(listing::disassemble(original));
  EXPECT_EQ(codeOf(again), codeOf(original));
  for (const PartKind kind : {PartKind::FeatureInfo, PartKind::InputSignature, PartKind::OutputSignature,
                              PartKind::PatchConstantSignature, PartKind::PipelineStateValidation})
    EXPECT_EQ(partOf(again, kind), partOf(original, kind)) << nameOf(kind);
  EXPECT_EQ(container::readContainer(again).digest, container::computeDigest(again));
}

TEST(Assemble, GivesBackTheCodeOfEachCase) {
  for (const std::string& name : CaseFile::namesIn("../cases/legalize")) {
    const CaseFile file("../cases/legalize", name);
    const std::vector<u8> original = compile(file.source("source.hlsl"), file.flags() + " -Zi -Qembed_debug");
    expectRoundTrip(original);
    EXPECT_EQ(file.faultOf(containerOf(listing::disassemble(original))), "") << name;
  }
}

TEST(Assemble, GivesBackTheCodeOfEachStage) {
  for (const auto& entry : std::filesystem::directory_iterator("../fuzz/shaders")) {
    const std::vector<u8> bytes = readFile(entry.path());
    const std::string source(bytes.begin(), bytes.end());
    for (size_t at = 0; (at = source.find("// -T", at)) != std::string::npos;) {
      at += 3;
      expectRoundTrip(compile(source, source.substr(at, source.find('\n', at) - at)));
    }
  }
}

TEST(Assemble, RunsAnEditedListing) {
  const std::string edited = replace_first_copy(listingOf(doubling), ", 7\n", ", 100\n");
  EXPECT_EQ(runContainer(containerOf(edited), {.input = {4}}, "edited"), Uints{108});
}

TEST(Assemble, PartsDebugInformationFromTheProgram) {
  const std::vector<u8> file = containerOf(listingOf(doubling, "-Zi -Qembed_debug"));
  EXPECT_THAT(listing::disassemble(file), HasSubstr("shader debug name"));
  EXPECT_THAT(listing::disassemble(partOf(file, PartKind::DebugProgram)), HasSubstr("!DICompileUnit"));
  const std::string program = listing::disassemble(partOf(file, PartKind::Program));
  for (const char* trace : {"dbg", "dx.source", "llvm.module.flags"})
    EXPECT_THAT(program, testing::Not(HasSubstr(trace)));
}

TEST(Assemble, TakesBitcodeAndTextAsItIsSaved) {
  const std::vector<u8> original = compile(doubling);
  const std::string text = listing::disassemble(original);
  std::string wide = "\xff\xfe";
  for (const char c : boost::replace_all_copy(text, "\n", "\r\n"))
    wide += {c, '\0'};
  const std::span<const u8> bitcode = readProgram(*container::readContainer(original).find(PartKind::Program)).bitcode;
  for (const std::string& input : {"\xef\xbb\xbf" + text, wide, std::string(bitcode.begin(), bitcode.end())})
    EXPECT_EQ(containerOf(input), containerOf(text));
  EXPECT_THAT(assemble({original.begin(), original.end()}).diagnostics,
              HasSubstr("'a.ll' is a container already, and not a listing"));
}

TEST(Assemble, ShowsTheLineOfAMistakeOrABrokenRule) {
  EXPECT_EQ(assemble("\n@a = global i32 1.5").diagnostics,
            "a.ll:2:17: error: '1.5' is not a whole number in the range that is allowed here\n"
            "@a = global i32 1.5\n                ^\n");
  const std::string listing = listingOf(doubling), line = "  %x = udiv i32 1, 0\n";
  const std::string broken = replace_first_copy(listing, "  ret void", line + "  ret void");
  const std::vector<driver::Message> messages = assemble(broken).messages;
  ASSERT_EQ(messages.size(), 1U);
  EXPECT_EQ(messages[0].line, 1 + std::count(broken.data(), broken.data() + broken.find(line), '\n'));
  EXPECT_EQ(messages[0].column, 3U);
  EXPECT_THAT(messages[0].text, HasSubstr("[Instr.NoUDivByZero]"));

  const driver::Result unchecked = assemble(broken, {"-Vd"});
  ASSERT_TRUE(unchecked.succeeded);
  EXPECT_EQ(container::readContainer(unchecked.container).digest, container::Digest{});
  EXPECT_FALSE(assemble(replace_first_copy(broken, "udiv", "fdiv"), {"-Vd"}).succeeded);
}

TEST(Assemble, MovesARootSignatureToItsPart) {
  const auto withRootSignature = [](const char* text) {
    std::string listing = listingOf(doubling), bytes;
    const std::vector<u8> part = partOf(
        runCompiler(fmt::format("#define R \"{}\"", text), "-T rootsig_1_1 -E R").container, PartKind::RootSignature);
    for (const u8 byte : part)
      bytes += fmt::format("\\{:02X}", byte);
    return std::pair(listing + fmt::format("!dx.rootSignature = !{{!{{[{} x i8] c\"{}\"}}}}", part.size(), bytes),
                     part);
  };
  const auto [listing, part] = withRootSignature("SRV(t0), UAV(u0)");
  EXPECT_EQ(partOf(containerOf(listing), PartKind::RootSignature), part);
  EXPECT_THAT(assemble(withRootSignature("SRV(t0)").first).diagnostics, HasSubstr("root signature error"));
}

TEST(Assemble, SaysThatSubobjectsAreLost) {
  const driver::Result result = assemble(listingOf("RaytracingPipelineConfig config = {1};", "-T lib_6_3"));
  EXPECT_TRUE(result.succeeded);
  EXPECT_THAT(result.diagnostics, HasSubstr("warning: these subobjects are only comments, and are left out"));
}

TEST(Assemble, RefusesTheOptionsOfSource) {
  try {
    assemble("", {"-T", "cs_6_0"});
    FAIL();
  } catch (const driver::OptionError& error) {
    EXPECT_EQ(error.message, "-assemble takes its target and its debug information from the listing, and not from -T, "
                             "-spirv, -Zi or -Zs");
  }
}

TEST(Assemble, IsAProgram) {
  const std::string input = testing::TempDir() + "assembler-test.ll", output = input + ".dxil";
  const auto statusOf = [](const std::string& arguments) {
    return WEXITSTATUS(std::system(("'" ASSEMBLER "' " + arguments + " 2>/dev/null").c_str()));
  };
  std::ofstream(input) << listingOf(doubling);
  EXPECT_EQ(statusOf(input + " -o " + output), 0);
  std::ofstream(input) << "nonsense";
  EXPECT_EQ(statusOf("-o " + output + " " + input), 1);
  EXPECT_EQ(readFile(output), containerOf(listingOf(doubling)));
  EXPECT_EQ(statusOf(input), 2);
  EXPECT_EQ(statusOf(input + " -o"), 2);
  std::filesystem::remove(input);
  std::filesystem::remove(output);
}

} // namespace
} // namespace dxilc::test
