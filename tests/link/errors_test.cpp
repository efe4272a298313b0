#include "link/linking.h"

#include "dxil/container/container.h"

#include <gtest/gtest.h>

#include <random>

namespace dxilc::test {
namespace {

void expectError(const Containers& libraries, const std::string& flags, const std::string& message) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, message, linkErrors(libraries, flags));
}

/// Links two libraries that have these declarations, and each compute the expression.
std::string errorsOfPair(const std::string& first, const std::string& second, const std::string& use) {
  return linkErrors({library(first + "export float f() { return " + use + "; }"),
                     library(second + "export float g() { return " + use + "; }")},
                    "-T lib_6_3");
}

TEST(LinkErrors, NameBothPlacesOfAFunction) {
  const std::string debug = "-Zi -Qembed_debug";
  const std::string definition = "namespace n {\nexport int f(int i) { return i; } }";
  expectError({library(definition, debug), library(definition)}, "-T lib_6_3",
              "the function 'n::f' is defined in both 'a.dxil' (test.hlsl:2) and 'b.dxil'\n");
  const Container caller = library(mainAround("output[0] = n::f(1.0);", "namespace n { int f(float x); }"), debug);
  expectError({caller, library(definition)}, "",
              "the function 'n::f' is called in 'a.dxil' (test.hlsl:4), but no library exports it\n"
              "note: 'n::f' in 'b.dxil' has other types");
  expectError({library("struct S { int i; }; export int f(S s) { return s.i; }"),
               library("struct S { float x; }; int f(S s); export int g() { return f((S)1); }")},
              "-T lib_6_3", "the types that 'f' takes or gives have one layout in 'b.dxil' and another in 'a.dxil'");
}

TEST(LinkErrors, NameBothPlacesOfAResource) {
  const std::tuple<const char*, const char*, const char*, const char*> cases[] = {
      {"Buffer<float> r;", "Texture1D<float> r;", "r[0]", "'r' has one kind"},
      {"Buffer<float> r;", "Buffer<int> r;", "r[0]", "'r' has one type of element"},
      {"Buffer<float> r[2];", "Buffer<float> r[3];", "r[0][0]", "'r' has one length"},
      {"RWBuffer<float> r;", "globallycoherent RWBuffer<float> r;", "r[0]", "'r' has one coherence"},
      {"cbuffer C { float x; int y; };", "cbuffer C { int y; float x; };", "x", "'C' has one layout"},
      {"cbuffer C { float4x4 m; };", "cbuffer C { row_major float4x4 m; };", "m[0][1]", "'C' has one layout"},
      {"float x, y;", "float y, x;", "x", "'$Globals' has one layout"}};
  for (const auto& [first, second, use, message] : cases)
    EXPECT_EQ(errorsOfPair(first, second, use),
              fmt::format("error: the resource {} in 'a.dxil' and another in 'b.dxil'\n", message));
  EXPECT_EQ(errorsOfPair("Buffer<float> r : register(t1);", "Buffer<float> r : register(t2);", "r[0]"),
            "error: the resource 'r' is bound to one register in 'a.dxil' and to another in 'b.dxil'\n");
  EXPECT_EQ(errorsOfPair("namespace a { Buffer<float> r; } using namespace a;", "Buffer<int> r;", "r[0]"), "");
}

TEST(LinkErrors, ReportAClashOfRegistersAmongWhatRemains) {
  const Container other =
      library("Buffer<uint> data : register(t0); export uint f(bool b) { return b ? data[0] : 1; }");
  const auto caller = [](const char* argument) {
    return library(mainAround(fmt::format("output[input[0]] = f({});", argument), "uint f(bool b);"));
  };
  expectError({caller("true"), other}, "",
              "the resources 'data' in 'b.dxil' and 'input' in 'a.dxil' are both bound to t0, space0");
  EXPECT_EQ(linkErrors({caller("false"), other}), "");
  expectError({caller("false"), other}, "-T lib_6_3", "'data' in 'b.dxil' and 'input' in 'a.dxil' are both bound");
}

TEST(LinkErrors, NameWhatElseDiffers) {
  EXPECT_EQ(errorsOfPair("groupshared float2 v;", "groupshared float2 v;", "v.x++"),
            "error: the variable 'v' is defined in both 'a.dxil' and 'b.dxil'\n");
  EXPECT_EQ(errorsOfPair("RaytracingPipelineConfig c = {1};", "RaytracingPipelineConfig c = {2};", "1"),
            "error: the subobject 'c' is one thing in 'a.dxil' and another in 'b.dxil'\n");
  expectError({library("export half f(half x) { return x * x; }", "-enable-16bit-types"),
               library("export min16float g(min16float x) { return x * x; }")},
              "-T lib_6_3", "'a.dxil' was compiled with -enable-16bit-types, but 'b.dxil' uses minimum precision");
  const auto miss = [](const std::string& name, const std::string& writers) {
    return library("struct [raypayload] P { int v : read(caller) : write(" + writers +
                       "); };"
                       "[shader(\"miss\")] void " +
                       name + "(inout P p) { p.v = 1; }",
                   "-T lib_6_7");
  };
  expectError({miss("a", "miss"), miss("b", "miss, closesthit")}, "-T lib_6_7",
              "the payload 'struct.P' has other qualifiers in 'b.dxil' than in 'a.dxil'");
}

TEST(LinkErrors, RefuseWhatCannotBeMade) {
  const Container shader = library(mainAround("output[0] = 1;", "export void f() {}"));
  expectError({shader}, "-E other",
              "no library has the entry point 'other'; in a library it needs [shader(\"compute\")]");
  expectError({shader}, "-E f", "'f' in 'a.dxil' is not a compute shader");
  expectError({shader}, "-T ps_6_0", "'main' in 'a.dxil' is not a pixel shader");
  expectError({shader}, "-T lib_6_3 -exports g", "-exports names 'g'");
  expectError({library("export void f() {} export void g() {}")}, "-T lib_6_3 -exports f;f=g",
              "'f' in 'a.dxil' and 'g' in 'a.dxil' would both be exported as 'f'");
  expectError({library("export void f() {}")}, "-T lib_6_3 -export-shaders-only", "nothing to export");
  expectError({linked({shader})}, "", "'a.dxil' is a compute shader, and only libraries can be linked");
  expectError({library("void g(); export void f() { g(); }"), library("void f(); export void g() { f(); }")},
              "-T lib_6_3", "'f' calls itself");
  expectError(
      {library("export uint f(uint i) { Buffer<uint> b = ResourceDescriptorHeap[i]; return b[0]; }", "-T lib_6_6")},
      "-T lib_6_3", "CreateHandleFromHeap");
  expectError({Container{1, 2, 3}}, "", "a.dxil: at byte 0: ");
}

TEST(LinkErrors, AreAllThatDamageCauses) {
  const std::string callee = "uint f(StructuredBuffer<uint> b[2], uint i)";
  const Containers sound{
      library(mainAround("StructuredBuffer<uint> b[2] = {input, input}; output[0] = f(b, input[0]);", callee + ';'),
              "-T lib_6_x"),
      library(callee + "{ uint4 n = 0; while (n.x < i) n += b[i][n.y]; return n.z; }", "-T lib_6_x")};
  std::mt19937 random(1);
  u32 refused = 0;
  for (u32 round = 0; round < 400; ++round) {
    Containers damaged = sound;
    Container& file = damaged[round % 2];
    const container::Part program = *container::readContainer(file).find(container::PartKind::Program);
    file[program.offset + random() % program.data.size()] ^= 1U << random() % 8;
    const driver::Result result = runLinker(damaged, round % 4 < 2 ? "-T lib_6_3 -exports main" : "");
    refused += !result.succeeded;
    EXPECT_EQ(result.succeeded, !result.container.empty());
    EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "internal", result.diagnostics);
  }
  EXPECT_GT(refused, 100U);
}

} // namespace
} // namespace dxilc::test
