#include "dxil/assembler/assembler.h"
#include "dxil/module/bitcode.h"
#include "dxil/module/printer.h"
#include "files/files.h"
#include "samples/sample.h"

#include <gmock/gmock.h>

namespace dxilc::dxil {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string textOf(const Module& module) {
  std::string text;
  printModule(text, module);
  return text;
}

std::string everyForm() {
  const std::vector<u8> bytes = readFile("every-form.ll");
  return {bytes.begin(), bytes.end()};
}

std::string inFunction(const std::string& body) { return "define void @f(i32 %a, i32* %p) {\n" + body + "\n}"; }

/// The message, and the first word of the text that it points to.
std::string errorOf(const std::string& text) {
  try {
    parseAssembly(text);
  } catch (const FormatError& error) {
    const std::string rest = text.substr(error.offset);
    return rest.substr(0, rest.find_first_of(" \n")) + " <- " + error.message;
  }
  return "no error";
}

TEST(Parser, UndoesThePrinter) {
  const std::string text = everyForm();
  const Module module = parseAssembly(text);
  EXPECT_EQ(textOf(module), text);
  EXPECT_EQ(textOf(readBitcode(writeBitcode(module))), text);
}

TEST(Parser, KeepsEachBreachOfARule) {
  size_t count = 0;
  for (const std::span<const validate::Breach> table : {validate::codeBreaches(), validate::metadataBreaches()}) {
    for (const validate::Breach& breach : table) {
      validate::Sample sample(breach.stage, breach.model);
      breach.edit(sample);
      sample.finish();
      const validate::Report before = validate::validateModule(sample.module);
      if (before.has(validate::Rule::BitcodeValid) || !before.has(breach.rule))
        continue;
      const std::string text = textOf(sample.module);
      if (errorOf(text).ends_with("is defined twice"))
        continue; // A sample may give several things one name.
      ASSERT_EQ(errorOf(text), "no error") << text;
      const Module parsed = parseAssembly(text);
      EXPECT_EQ(textOf(parsed), text);
      EXPECT_TRUE(validate::validateModule(parsed).has(breach.rule)) << nameOf(breach.rule);
      ++count;
    }
  }
  EXPECT_GT(count, 200U);
}

TEST(Parser, TakesWhatPeopleWrite) {
  const Module module = parseAssembly("!n = !{!{!{i8 255}, !DIExpression()}} declare void @g() nounwind\n" +
                                      inFunction("%5 = fadd float 0.1, 1 fadd half 0.1, 0x3FF0000000000000\n"
                                                 "br label %9 9: br label %\"a b\" \"a b\": ret void"));
  EXPECT_THAT(textOf(module), HasSubstr("%1 = fadd float 0x3FB99999A0000000, 1.000000e+00\n"
                                        "  %2 = fadd half 0xH2E66, 0xH3C00\n  br label %3\n"));
  EXPECT_THAT(textOf(module), HasSubstr("!0 = !{!1, !2}\n!1 = !{i8 -1}\n!2 = !DIExpression()\n"));
}

TEST(Parser, DropsDebugInformation) {
  const std::string text = textOf(parseAssembly(everyForm(), DebugInfo::Drop));
  EXPECT_THAT(text, Not(HasSubstr("dbg")));
  EXPECT_THAT(text, Not(HasSubstr("DISubprogram")));
  EXPECT_THAT(text, HasSubstr("%2 = udiv exact i32 %1, 2, !dx.precise"));
}

TEST(Parser, PointsToEachMistake) {
  const std::pair<std::string, const char*> cases[] = {
      {"float4 main();", "float4 <- expected a definition, not 'float4'"},
      {"target triple = \"dxil\n", "\"dxil <- the string has no closing quote"},
      {"target triple = ", " <- expected a string, not the end of the file"},
      {"@a = global i32 1 \xff", "\xff <- expected a definition, not '?'"},
      {"@a = global i32 1 @a = global i32 2", "@a <- '@a' is defined twice"},
      {"@\"\" = global i32 1", "@\"\" <- a name cannot be empty"},
      {"@a = global i8 256", "256 <- '256' is not a whole number in the range that is allowed here"},
      {"@a = global i8 -129", "-129 <- '-129' is not a whole number in the range that is allowed here"},
      {"@a = global float 0x3FB999999999999A",
       "0x3FB999999999999A <- expected a value of type float, not '0x3FB999999999999A'"},
      {"@a = global half 1e9", "1e9 <- expected a value of type half, not '1e9'"},
      {"@a = global i32 null", "null <- expected a value of type i32, not 'null'"},
      {"@a = global [2 x i32] [i32 1]", "[i32 <- this has 1 elements, but [2 x i32] has 2"},
      {"@a = global [1 x i32] [i8 1]", "i8 <- 'i8' has type i8, not i32"},
      {"@a = global i8* @a", "@a <- '@a' has type i8**, not i8*"},
      {"@a = global i32 load (i32* @a)", "load <- DXIL has no constant expression 'load'"},
      {"@a = global i32 1, align 3", "3 <- an alignment must be a power of two"},
      {"@a = global void undef", "void <- a value cannot have the type void"},
      {"@a = global fp128 undef", "fp128 <- expected a type, not 'fp128'"},
      {"@a = global <0 x i32> undef", "0 <- a vector holds one or more numbers or pointers"},
      {"@a = global %s undef", "%s <- '%s' is not defined"},
      {"%s = type { %t } %t = type { %s* }", "%s* <- '%s' is defined in terms of itself"},
      {"declare void @f() #1", "#1 <- '#1' is not defined"},
      {"declare void @f() \"a\\00\"", "\"a\\00\" <- an attribute cannot hold a zero byte"},
      {"!0 = !{!1}", "!1} <- '!1' is not defined"},
      {"!0 = !DIFile(name: \"a\")", "name: <- DIFile has no field 'name:'"},
      {"!0 = !DILocation(line: 1)", "!DILocation(line: <- a DILocation needs a scope"},
      {"!0 = !DIThing()", "!DIThing() <- expected a node of metadata, not '!DIThing'"},
      {inFunction("%b = add i32 %a, 1"), "} <- expected an instruction, not '}'"},
      {inFunction("%b = add i32 %a, %c ret void"), "%c <- '%c' is not defined"},
      {inFunction("%b = fadd float %a, 1.0 ret void"), "%a, <- '%a' has type i32, not float"},
      {inFunction("br label %b %b = add i32 1, 1 ret void"), "%b <- '%b' has type i32, not label"},
      {inFunction("%0 = add i32 1, 1 ret void"), "%0 <- the next unnamed value must be numbered 1 or higher"},
      {inFunction("%b = store i32 1, i32* %p"), "%b <- this instruction has no result to name"},
      {inFunction("%b = icmp oeq i32 1, 1"), "oeq <- expected a predicate, not 'oeq'"},
      {inFunction("load i32, i32 %a"), "load <- this needs a pointer, not i32"},
      {inFunction("getelementptr i32, i32* %p, i32 0, i32 0"), "getelementptr <- the indices do not fit the type i32"},
      {inFunction("extractvalue { i32 } undef, 1"), "1 <- { i32 } has no member 1"},
      {inFunction("call i32 @f()"), "i32 <- the callee has type void (i32, i32*)"},
      {inFunction("call void @f(float 1.0)"), "float <- the parameter has type i32"},
      {inFunction("call void @f(i32 1)"), "call <- the call has 1 arguments, but the callee takes 2"},
      {inFunction("call void %p()"), "%p() <- expected a function, not '%p'"},
      {inFunction("switch i32 %a, label %0 [ i32 undef, label %0 ]"), "i32 <- a case must be an integer"},
      {inFunction("ret void, !dbg !{}"), "!{} <- !dbg needs a DILocation"}};
  for (const auto& [text, error] : cases)
    EXPECT_EQ(errorOf(text), error) << text;
}

TEST(Parser, RefusesWhatIsPastItsLimits) {
  const auto repeated = [](const std::string& piece) {
    std::string text;
    for (int count = 0; count < 5000; ++count)
      text += piece;
    return text;
  };
  std::string chain = "%s0 = type { i32 }";
  for (int link = 1; link < 300; ++link)
    chain += " %s" + std::to_string(link) + " = type { %s" + std::to_string(link - 1) + " }";
  for (const std::string& text : {"@a = global " + repeated("[1 x "), "@a = global i8" + repeated("*"), chain,
                                  "@a = global i8 " + repeated("add (i8 "), "!0 = " + repeated("!{")})
    EXPECT_THAT(errorOf(text), HasSubstr("this is nested more than 256 levels deep"));
  EXPECT_THAT(errorOf("declare void @f()" + repeated(" nounwind")), HasSubstr("there are more than 1024 attributes"));
}

} // namespace
} // namespace dxilc::dxil
