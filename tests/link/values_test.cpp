#include "link/linking.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

TEST(LinkedValues, PassAsTheConventionSays) {
  const std::string types = "struct S { uint2 v; bool b; row_major uint2x3 m; uint a[2]; };";
  const Container callee = library(types + R"(
    export uint3 scale(uint3 v, bool twice) { return twice ? v * 2 : v; }
    export uint2x3 bump(uint2x3 m, inout uint2x3 other) { other[0][2] += m[1][0]; return m + 1; }
    export S fill(S s, out uint a[2], uint i) { a = s.a; s.m[1][i] = s.v.y; s.b = !s.b; return s; })");
  const Container caller = library(mainAround(R"(
    output[0] = scale(uint3(1, 2, input[0]), input[1]).z;
    uint2x3 m = {1, 2, 3, 4, 5, 6}, other = m * 10;
    output[1] = bump(m, other)[0][1];
    output[2] = other[0][2];
    S s = {7, 8, false, m, 11, 12};
    uint a[2];
    const S t = fill(s, a, input[1]);
    output[3] = t.m[1][1], output[4] = t.b, output[5] = a[input[1]], output[6] = s.m[1][1];)",
                                              types + R"(
    uint3 scale(uint3 v, bool twice);
    uint2x3 bump(uint2x3 m, inout uint2x3 other);
    S fill(S s, out uint a[2], uint i);)"));
  EXPECT_EQ(linkAndRun({caller, callee}, {5, 1}), (Uints{10, 3, 34, 8, 1, 12, 5}));
}

TEST(LinkedValues, FlowThroughLoopsAndEarlyReturnsOfSeveralLibraries) {
  const Container leaf = library("export uint steps(uint n) { uint count = 0;"
                                 "  for (;; ++count) { if (n == 1) return count; n = n & 1 ? 3 * n + 1 : n / 2; } }");
  const Container middle = library("uint steps(uint n); [noinline] export uint both(uint n) {"
                                   "  if (n == 0) return 99; return steps(n) + steps(n + 1); }");
  const Container top = library(mainAround(
      "uint sum = 0; for (uint i = 0; i < input[0]; ++i) output[i] = sum += both(i);", "uint both(uint n);"));
  EXPECT_EQ(linkAndRun({leaf, top, middle}, {3}), (Uints{99, 100, 108}));
}

TEST(LinkedValues, KeepEachLibrarysStaticsApart) {
  const auto counter = [](const std::string& name, const std::string& first) {
    return library("StructuredBuffer<uint> input : register(t0); static uint count = " + first +
                   "; static groupshared uint kept[2];"
                   "export uint " +
                   name + "() { kept[input[0] & 1] = count; return ++count + kept[input[1] & 1]; }");
  };
  const Container top =
      library(mainAround("output[0] = f(); output[1] = g(); output[2] = f(); output[3] = g();", "uint f(); uint g();"));
  EXPECT_EQ(linkAndRun({top, counter("f", "input[0]"), counter("g", "100")}, {4, 6}), (Uints{9, 201, 11, 203}));
}

TEST(LinkedValues, ShareResourcesAmongShaderModels) {
  const std::string shared = "cbuffer C : register(b0) { uint first; uint2x2 m; };"
                             "RWStructuredBuffer<uint> output;";
  const Container old = library(shared + "export void f() { output[1] = first; }");
  const Container recent = library(shared + "export void g() { output[2] = m[0][1]; }", "-T lib_6_8");
  const Container vectors = library("RWStructuredBuffer<uint> output; ByteAddressBuffer bytes : register(t0);"
                                    "export void h() { const vector<uint, 6> v = bytes.Load<vector<uint, 6> >(12);"
                                    "  output[0] = (max(v, 5) + v)[5] + all(v); }",
                                    "-T lib_6_9");
  const Container top = library(mainAround("f(); g(); h();", "void f(); void g(); void h();"), "-T lib_6_x");
  EXPECT_EQ(linkAndRun({old, recent, vectors, top}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}), (Uints{19, 1, 9}));
}

TEST(LinkedValues, TakeResourcesAsParametersAndResults) {
  const std::string types = "struct K { uint k; }; struct Pair { uint n; StructuredBuffer<uint> from[2]; };";
  const Container callee = library(types + R"(
    StructuredBuffer<uint> input : register(t0);
    void put(RWStructuredBuffer<uint> to, uint at, ConstantBuffer<K> c) { to[at] = c.k; }
    uint read(Pair p, uint i) { return p.from[i][p.n]; }
    StructuredBuffer<uint> source() { return input; }
    void forward(inout RWStructuredBuffer<uint> a, out RWStructuredBuffer<uint> b) { b = a; a[3] = 33; })",
                                   "-T lib_6_x");
  const Container caller = library(mainAround(R"(
    put(output, 0, constants);
    Pair p = {2, input, input};
    output[1] = read(p, input[1]);
    output[2] = source()[3];
    RWStructuredBuffer<uint> a = output, b;
    forward(a, b);
    b[4] = 44;)",
                                              types + R"(
    ConstantBuffer<K> constants : register(b0);
    void put(RWStructuredBuffer<uint> to, uint at, ConstantBuffer<K> c);
    uint read(Pair p, uint i);
    StructuredBuffer<uint> source();
    void forward(inout RWStructuredBuffer<uint> a, out RWStructuredBuffer<uint> b);)"),
                                   "-T lib_6_x");
  EXPECT_EQ(linkAndRun({caller, callee}, {7, 1, 8, 9}), (Uints{7, 8, 9, 33, 44}));
}

TEST(LinkedValues, ChooseAmongPassedResourcesOnlyInAShader) {
  const std::string pick =
      "uint pick(bool c, RWStructuredBuffer<uint> a, StructuredBuffer<uint> b, RWStructuredBuffer<uint> d)";
  const Containers libraries{
      library(pick + "{ RWStructuredBuffer<uint> r = c ? a : d; return r[0] + b[1]; }", "-T lib_6_x"),
      library(mainAround("output[0] = 5; output[1] = pick(input[0], output, input, other);",
                         "RWStructuredBuffer<uint> other : register(u1);" + pick + ';'),
              "-T lib_6_x")};
  EXPECT_EQ(runContainer(linked(libraries), {.input = {1, 20}}, "linked"), (Uints{5, 25}));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "a resource that 'main' uses is a parameter or one of several",
                      linkErrors(libraries, "-T lib_6_6 -exports main"));
}

/// As DXC writes lib_6_x: a constructor, an array of arrays, vector operations, and a struct under another name.
constexpr std::string_view foreignLibrary = R"(
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.v2i32 = type { <2 x i32>, i32 }
%struct.ByteAddressBuffer = type { i32 }
%struct.Other = type { i32 }
@input = external global %dx.types.Handle
@state = internal global [2 x [2 x i32]] [[2 x i32] [i32 1, i32 2], [2 x i32] zeroinitializer]
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 65535, void ()* @start, i8* null }]

define internal void @start() {
  %bare = load %dx.types.Handle, %dx.types.Handle* @input
  %made = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %bare)
  %handle = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %made, %dx.types.ResourceProperties { i32 11, i32 0 })
  %loaded = call %dx.types.ResRet.v2i32 @dx.op.rawBufferVectorLoad.v2i32(i32 303, %dx.types.Handle %handle, i32 4, i32 undef, i32 4)
  %pair = extractvalue %dx.types.ResRet.v2i32 %loaded, 0
  %twice = add <2 x i32> %pair, %pair
  %second = extractelement <2 x i32> %twice, i32 1
  %place = getelementptr [2 x [2 x i32]], [2 x [2 x i32]]* @state, i32 0, i32 1, i32 1
  %old = load i32, i32* %place
  %new = add i32 %old, %second
  store i32 %new, i32* getelementptr inbounds ([2 x [2 x i32]], [2 x [2 x i32]]* @state, i32 0, i32 1, i32 1)
  ret void
}

define i32 @"\01?get@@YAIUS@@@Z"(%struct.Other* %s) {
  %field = getelementptr %struct.Other, %struct.Other* %s, i32 0, i32 0
  %index = load i32, i32* %field
  %row = getelementptr [2 x [2 x i32]], [2 x [2 x i32]]* @state, i32 0, i32 %index
  %place = getelementptr [2 x i32], [2 x i32]* %row, i32 0, i32 1
  %value = load i32, i32* %place
  ret i32 %value
}

declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle) #0
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #1
declare %dx.types.ResRet.v2i32 @dx.op.rawBufferVectorLoad.v2i32(i32, %dx.types.Handle, i32, i32, i32) #0
attributes #0 = { nounwind readonly }
attributes #1 = { nounwind readnone }

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!6}
!0 = !{i32 1, i32 9}
!1 = !{i32 0, i32 0}
!2 = !{!"lib", i32 6, i32 15}
!3 = !{!4, null, null, null}
!4 = !{!5}
!5 = !{i32 0, %struct.ByteAddressBuffer* bitcast (%dx.types.Handle* @input to %struct.ByteAddressBuffer*), !"bytes", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!6 = !{null, !"", null, !3, null}
)";

TEST(LinkedValues, RunAnotherLibrarysConstructorOnce) {
  const Container caller = library(mainAround("S s = {0}; output[0] = get(s); s.i = 1; output[1] = get(s);",
                                              "struct S { uint i; }; uint get(S s);"));
  const Container foreign = assembledLibrary(foreignLibrary);
  EXPECT_EQ(linkAndRun({caller, foreign}, {1, 2, 21}), (Uints{2, 42}));
  EXPECT_EQ(linkAndRun({caller, linked({foreign}, "-T lib_6_5")}, {1, 2, 21}), (Uints{2, 42}));
}

/// DXC's type for such a matrix has rows of i1, as a value and in memory.
TEST(LinkedValues, PassAMatrixOfBoolsToAnotherCompilersLibrary) {
  const Container foreign = assembledLibrary(R"(
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%class.matrix.bool.1.2 = type { [1 x <2 x i1>] }
define void @"\01?f@@YAXV?$matrix@_N$00$01@@AIAV1@@Z"(%class.matrix.bool.1.2 %in, %class.matrix.bool.1.2* %out) {
  %lanes = alloca <2 x i1>
  %rows = bitcast <2 x i1>* %lanes to %class.matrix.bool.1.2*
  store %class.matrix.bool.1.2 %in, %class.matrix.bool.1.2* %rows
  %bools = load <2 x i1>, <2 x i1>* %lanes
  %words = zext <2 x i1> %bools to <2 x i32>
  %memory = bitcast %class.matrix.bool.1.2* %out to <2 x i32>*
  store <2 x i32> %words, <2 x i32>* %memory
  ret void
}
!dx.version = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}
!0 = !{i32 1, i32 3}
!1 = !{!"lib", i32 6, i32 3}
!2 = !{null, !"", null, null, null}
)");
  const Container caller =
      library(mainAround("bool1x2 m; f(bool1x2(input[0], input[1]), m); output[0] = m._11 + 2 * m._12;",
                         "void f(bool1x2 a, out bool1x2 b);"));
  EXPECT_EQ(linkAndRun({caller, foreign}, {0, 7}), Uints{2});
}

} // namespace
} // namespace dxilc::test
