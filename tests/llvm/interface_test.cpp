#include "shader.h"

namespace dxilc::test {
namespace {

TEST(LlvmErrors, NameTheFunctionAndTheInstruction) {
  expectError(compileBody("call void @again()", "define void @again() {\n call void @again()\n ret void\n}"),
              {"in function 'again': recursion", "call void @again()"});
  expectError(compileBody("call void %in()"), {"in function 'main': an indirect call", "call void %in()"});
  expectError(compileBody("call void @absent()", "declare void @absent()"), {"'absent' is not defined"});
  expectError(compileBody("%p = inttoptr i32 %a to ptr"), {"in function 'main': a pointer made from", "%p = inttoptr"});
  expectError(compileBody("store i32 0, ptr inttoptr (i32 4 to ptr)"), {"made from an integer", "store i32 0"});
  expectError(compileBody("%v = alloca i32, i32 %a\n store i8 0, ptr %v"), {"must be a constant", "%v = alloca"});
  expectError(compileBody("%q = uitofp i32 %a to fp128"), {"no type like 'fp128'", "%q = uitofp"});
  expectError(compileBody("%n = call i64 @llvm.readcyclecounter()"), {"intrinsic is not supported", "%n = call"});
  expectError(compileBody("%s = call double @llvm.sin(double 1.0)"), {"Sin does not take 64-bit", "%s = call"});
  expectError(compileBody("store i32 1, ptr %in"), {"read-only", "store i32 1, ptr %in"});
  expectError(compileBody("%x = add i32 %y, 1\n %y = add i32 %x, 1"),
              {"in function 'main': the IR is not valid", "%y = add"});
}

TEST(LlvmErrors, CoverModulesThatAreNotShaders) {
  expectError(compileIr("define void @f() {\n  nonsense\n}"), {"test.ll:2:3: expected instruction"});
  expectError(compileIr("BC\xc0\xde....."), {"test.ll"});
  expectError(compileIr(R"(target triple = "x86_64-pc-linux")"), {"the triple is 'x86_64-pc-linux'"});
  expectError(compileIr(R"(target triple = "dxil-pc-shadermodel6.0-compute")"), {"exactly one function"});
}

TEST(LlvmErrors, IncludeACrashOfLlvmsReader) {
  const auto compileAndExit = [] {
    llvm_import::exitOnFatalErrors();
    // LLVM's table of values keeps this number for its empty slots.
    std::exit(compileBody("%0 = add i32 %a, 1\n store i32 %4294967295, ptr %out").succeeded ? EXIT_SUCCESS
                                                                                            : EXIT_FAILURE);
  };
  EXPECT_EXIT(compileAndExit(), testing::ExitedWithCode(EXIT_FAILURE), "");
}

TEST(LlvmOptions, TheProfileAndEntryPointAreChecked) {
  const std::string module = moduleAround("");
  EXPECT_TRUE(compileIr(module, {"-T", "cs_6_6", "-Emain"}).succeeded);
  expectError(compileIr(module, {"-Tcs_6_0"}), {"the module is for 'cs_6_6'"});
  expectError(compileIr(module, {"-E", "put"}), {"no such entry point"});
  EXPECT_THROW(compileIr(module, {"other.ll"}), driver::OptionError);
  EXPECT_THROW(compileIr(module, {"-unknown"}), driver::OptionError);
  EXPECT_THROW(llc::parseOptions(std::vector<std::string>{"a.ll", "-Fo"}), driver::OptionError);
}

TEST(LlvmBindings, ImplicitOnesFollowTheirOrderAndMergedCallsAreSeparated) {
  const driver::Result result = compileBody(R"(
    %is.odd = trunc i32 %a to i1
    %order = select i1 %is.odd, i32 5, i32 2
    %name = select i1 %is.odd, ptr @late, ptr @early
    %handle = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 %order, i32 0, i32 1, i32 0, ptr %name)
    %old = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %handle, i8 1)
    call void @put(i32 %old))",
                                            R"(
    @early = constant [6 x i8] c"early\00"
    @late = constant [5 x i8] c"late\00")");
  const auto rowOf = [&](std::string_view name) {
    const size_t start = result.listing.find(name, result.listing.find("Resource Bindings"));
    return result.listing.substr(start, result.listing.find('\n', start) - start);
  };
  expectText(rowOf("early"), {"r/w+cnt", " u1 "});
  expectText(rowOf("late"), {"r/w+cnt", " u2 "});
}

TEST(LlvmRootSignatures, AreCheckedAgainstTheShader) {
  const auto withUavAt = [](u32 number) {
    return compileBody("call void @put(i32 1)", fmt::format(R"(!dx.rootsignatures = !{{!0}}
      !0 = !{{ptr @main, !{{!{{!"DescriptorTable", i32 0, !{{!"UAV", i32 1, i32 {}, i32 0, i32 -1, i32 2}}}}}}, i32 2}})",
                                                            number));
  };
  EXPECT_FALSE(withUavAt(0).rootSignature.empty());
  expectError(withUavAt(1), {"root signature"});
}

driver::Result compileLibrary(const std::string& functions) {
  return compileIr("target triple = \"dxil-pc-shadermodel6.6-library\"\n" + functions);
}

TEST(LlvmLibraries, ExportFunctionsThatShareTheirGlobals) {
  const driver::Result result = compileLibrary(R"(
    @count = internal global i32 3
    define <2 x i64> @swap(<2 x i64> %pair) {
      %swapped = shufflevector <2 x i64> %pair, <2 x i64> poison, <2 x i32> <i32 1, i32 0>
      ret <2 x i64> %swapped
    }
    define void @exchange(ptr noalias dereferenceable(4) %place) {
      %new = load i32, ptr %place
      %old = call i32 @get()
      store i32 %new, ptr @count
      store i32 %old, ptr %place
      ret void
    }
    define i32 @get() {
      %count = load i32, ptr @count
      ret i32 %count
    }
    define hidden void @unseen() { ret void })");
  EXPECT_NO_THROW(validContainerOf(result, ""));
  expectText(result.listing,
             {"define <2 x i64> @swap(<2 x i64>", "define void @exchange([1 x i32]*", "define i32 @get()"});
  const size_t global = result.listing.find(" global i32 3");
  EXPECT_NE(global, std::string::npos);
  EXPECT_EQ(result.listing.rfind(" global i32 3"), global);
  EXPECT_EQ(result.listing.find("unseen"), std::string::npos);
}

TEST(LlvmLibraries, RefuseWhatCannotPassOrLast) {
  expectError(compileLibrary("define void @f(ptr %p) { ret void }"), {"in function 'f'", "unknown size"});
  expectError(compileLibrary("define i7 @f() { ret i7 1 }"), {"in function 'f'", "type that DXIL lacks"});
  expectError(compileLibrary("@p = global ptr null\n define void @f() { store ptr @p, ptr @p\n ret void }"),
              {"holds a resource or a pointer"});
  expectError(compileLibrary(R"(
    @n = internal global i32 0
    @llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @start, ptr null}]
    define internal void @start() {
      store i32 1, ptr @n
      ret void
    }
    define void @f() { ret void })"),
              {"in function 'start'", "initialiser that runs code"});
}

} // namespace
} // namespace dxilc::test
