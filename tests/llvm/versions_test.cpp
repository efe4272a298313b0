// What other versions of LLVM than 22 write.

#include "files/files.h"
#include "shader.h"

namespace dxilc::test {
namespace {

TEST(LlvmVersions, NewerLiteralsKeepTheirBits) {
  const auto bitsOf = [](std::string_view literal) {
    return runIr(fmt::format("store float {}, ptr %out", literal)).at(0);
  };
  EXPECT_EQ(bitsOf("f0x3EAAAAAB"), 0x3EAAAAABU);
  EXPECT_EQ(bitsOf("-1.000000e-01"), 0xBDCCCCCDU);
  EXPECT_EQ(bitsOf("0x1.8p1"), 0x40400000U);
  EXPECT_EQ(bitsOf("-inf"), 0xFF800000U);
  EXPECT_EQ(bitsOf("+qnan"), 0x7FC00000U);
  EXPECT_EQ(runIr(R"(
    %signalling = bitcast float -snan(0x5) to i32
    %halves = bitcast <2 x half> <half 1.000000e-01, half f0x3C01> to i32
    %real = sitofp reassoc nnan i32 %a to float
    %sum = fadd float %real, 3.000000e-01 ; A comment's "quote and double are not read.
    %bits = bitcast float %sum to i32
    call void @put(i32 %signalling)
    call void @put(i32 %halves)
    call void @put(i32 %bits))",
                  {.input = {0, 0}}),
            (Uints{0xFF800005, 0x3C012E66, 0x3E99999A}));
}

TEST(LlvmVersions, NewerAttributesAreIgnored) {
  EXPECT_EQ(runIr("call void @f(ptr %in)", {.input = {0, 0}, .declarations = R"(
    define void @f(ptr dead_on_return(4) %p) #9 {
    flatten:
      call void @put(i32 7)
      ret void
    }
    attributes #9 = { noipa denormal_fpenv(float: preservesign) memory(readwrite, target_mem: none) })"}),
            Uints{7});
}

std::string identity(u32 version) {
  return fmt::format("\n!llvm.ident = !{{!9}}\n!9 = !{{!\"clang version {}.1.0\"}}\n", version);
}

TEST(LlvmVersions, OneThatCannotBeReadIsNamed) {
  expectError(compileBody("", identity(24)), {"LLVM 24 wrote this IR, and the newest that can be read is 23"});
  expectError(compileBody("%h = call ptr @llvm.dx.create.handle(i8 1)", identity(18)), {"LLVM 18 wrote this IR"});
  EXPECT_TRUE(compileBody("", identity(18)).succeeded);
}

/// Clang 23 made it from lines.hlsl, with debug information and `-fdenormal-fp-math=preserve-sign`.
std::string newerBitcode() {
  const std::vector<u8> bytes = readFile(CASES_FOLDER "/clang23/lines.bc");
  return {bytes.begin(), bytes.end()};
}

TEST(LlvmVersions, NewerBitcodeRuns) {
  const RunOptions options{.input = {1, 2, 3, 4, 5, 6, 7, 8}};
  EXPECT_EQ(runContainer(validContainerOf(compileIr(newerBitcode()), ""), options, ""), Uints{15});
}

TEST(LlvmVersions, BitcodeThatIsCutShortIsRefused) {
  const std::string whole = newerBitcode();
  for (size_t size = 4; size < whole.size() - 64; size += 52)
    expectError(compileIr(whole.substr(0, size)), {"test.ll"});
}

TEST(LlvmDebugInformation, NamesFieldsAndTellsTheirSign) {
  expectText(compileIr(newerBitcode()).listing, {"uint weight;", "uint3 place;"});
}

TEST(LlvmDebugInformation, KeepsLinesCallsAndSourceUnderZi) {
  EXPECT_EQ(compileIr(newerBitcode()).listing.find("!dbg"), std::string::npos);
  const driver::Result result = compileIr(newerBitcode(), {"-Zi"});
  EXPECT_EQ(result.diagnostics, "");
  expectText(result.listing, {"; line:9 col:", "; line:15 col:", R"(!DISubprogram(name: "weigh")",
                              "inlinedAt:", R"(!DIFile(filename: "lines.hlsl")", "uint weigh(Item item)"});
  EXPECT_FALSE(compileIr(newerBitcode(), {"-Zi", "-Fd", "a.pdb"}).pdb.empty());
  expectText(compileIr(moduleAround(""), {"-Zi"}).diagnostics, {"warning: -Zi finds no lines"});
  EXPECT_THROW(compileIr(newerBitcode(), {"-Fd", "a.pdb"}), driver::OptionError);
}

TEST(LlvmOlderForms, HandlesAreChosenAndKeptInGlobals) {
  const RunOptions options{.input = {5, 6}, .declarations = R"(
    %class = type { target("dx.RawBuffer", i8, 0, 0) }
    @kept = global %class zeroinitializer)"};
  EXPECT_EQ(runIr(R"(
    %old = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.handle.fromBinding(i32 0, i32 0, i32 1, i32 0, i1 false)
    store target("dx.RawBuffer", i8, 0, 0) %old, ptr @kept
    %copy = alloca %class
    %word = load i32, ptr @kept
    store i32 %word, ptr %copy
    %loaded = load target("dx.RawBuffer", i8, 0, 0), ptr %copy
    %odd = trunc i32 %a to i1
    %chosen = select i1 %odd, target("dx.RawBuffer", i8, 0, 0) %loaded, target("dx.RawBuffer", i8, 0, 0) %source
    br i1 %odd, label %then, label %join
  then:
    br label %join
  join:
    %merged = phi target("dx.RawBuffer", i8, 0, 0) [%chosen, %then], [%source, %entry]
    %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %merged, i32 4)
    %value = load i32, ptr %place
    call void @put(i32 %value))",
                  options),
            Uints{6});
}

TEST(LlvmOlderForms, AHandleThatIsCopiedButNeverSetIsAnError) {
  expectError(compileBody(R"(
    %copy = alloca target("dx.RawBuffer", i8, 0, 0)
    call void @llvm.memcpy(ptr %copy, ptr @unset, i32 4, i1 false)
    %handle = load target("dx.RawBuffer", i8, 0, 0), ptr %copy
    %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %handle, i32 4)
    %value = load i32, ptr %place
    call void @put(i32 %value))",
                          R"(@unset = global { target("dx.RawBuffer", i8, 0, 0) } zeroinitializer)"),
              {"resource"});
}

TEST(LlvmOlderForms, AFlagMarksANonUniformIndexAndALooseHandleIsBound) {
  const driver::Result result = compileBody(R"(
    %array = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 2, i32 0, i32 4, i32 %a, i1 true, ptr null)
    %first = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %array, i8 1)
    %loose = load target("dx.RawBuffer", i32, 1, 0), ptr @_ZL5Loose
    %second = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %loose, i8 1)
    call void @put(i32 %second))",
                                            R"(@_ZL5Loose = external global target("dx.RawBuffer", i32, 1, 0))");
  expectText(result.listing, {", i1 true)  ; CreateHandleFromBinding", "; Loose ", " u1 "});
}

} // namespace
} // namespace dxilc::test
