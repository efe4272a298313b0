// The forms that only other compilers write, or only libraries have.

#include "reoptimize/support.h"

#include <gmock/gmock.h>

namespace dxilc::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(ImportedLibrary, ExpandsCallsThatReturnFromLoops) {
  const Library library{R"(
    define i32 @find(i32 %wanted) {
    start: br label %loop
    loop:
      %i = phi i32 [0, %start], [%next, %again]
      %word = call i32 @input(i32 %i)
      %isIt = icmp eq i32 %word, %wanted
      br i1 %isIt, label %found, label %again
    again:
      %next = add i32 %i, 1
      %more = icmp ult i32 %next, 3
      br i1 %more, label %loop, label %missing, !llvm.loop !20
    found: ret i32 %i
    missing: ret i32 99
    }
    !20 = distinct !{!20, !{!"llvm.loop.unroll.disable"}})",
                        R"(
    %a = call i32 @find(i32 7)
    %b = call i32 @find(i32 8)
    call void @put(i32 %a)
    call void @put(i32 %b))"};
  EXPECT_EQ(runEntryOf(library, {.input = {5, 6, 7}}), (Uints{2, 99}));
  EXPECT_THAT(listingOfEntry(library), HasSubstr("llvm.loop.unroll.disable"));
}

TEST(ImportedLibrary, PassesMatricesThroughCastsOfPointers) {
  const Library library{R"(
    %class.matrix.int.2.2 = type { [2 x <2 x i32>] }
    %class.matrix.bool.2.2 = type { [2 x <2 x i1>] }
    define %class.matrix.int.2.2 @transpose(%class.matrix.int.2.2 %m, %class.matrix.bool.2.2* %signs) {
      %copy = alloca <4 x i32>
      %asMatrix = bitcast <4 x i32>* %copy to %class.matrix.int.2.2*
      store %class.matrix.int.2.2 %m, %class.matrix.int.2.2* %asMatrix
      %lanes = load <4 x i32>, <4 x i32>* %copy
      %turned = shufflevector <4 x i32> %lanes, <4 x i32> undef, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
      store <4 x i32> %turned, <4 x i32>* %copy
      %isNegative = icmp slt <4 x i32> %turned, zeroinitializer
      %words = zext <4 x i1> %isNegative to <4 x i32>
      %asWords = bitcast %class.matrix.bool.2.2* %signs to <4 x i32>*
      store <4 x i32> %words, <4 x i32>* %asWords
      %result = load %class.matrix.int.2.2, %class.matrix.int.2.2* %asMatrix
      ret %class.matrix.int.2.2 %result
    })",
                        R"(
    %signs = alloca %class.matrix.bool.2.2
    %i = call i32 @input(i32 0)
    %m = call %class.matrix.int.2.2 @transpose(
        %class.matrix.int.2.2 { [2 x <2 x i32>] [<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 -3, i32 4>] },
        %class.matrix.bool.2.2* %signs)
    %row = extractvalue %class.matrix.int.2.2 %m, 0, 1
    %changed = insertelement <2 x i32> %row, i32 9, i32 %i
    %x = extractelement <2 x i32> %changed, i32 0
    %y = extractelement <2 x i32> %changed, i32 %i
    %at = getelementptr %class.matrix.bool.2.2, %class.matrix.bool.2.2* %signs, i32 0, i32 0, i32 0, i32 %i
    %sign = load i1, i1* %at
    %word = zext i1 %sign to i32
    call void @put(i32 %x)
    call void @put(i32 %y)
    call void @put(i32 %word))"};
  EXPECT_EQ(runEntryOf(library, {.input = {1}}), (Uints{2, 9, 1}));
}

TEST(ImportedLibrary, CopiesAndIndexesArraysOfStructs) {
  const Library library{R"(
    %struct.Base = type { i32, float }
    %struct.Item = type { %struct.Base, [2 x <2 x i32>] }
    @table = internal constant [2 x %struct.Item] [%struct.Item zeroinitializer, %struct.Item {
        %struct.Base { i32 5, float 1.0 }, [2 x <2 x i32>] [<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 3, i32 4>] }]
    declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
    declare void @llvm.lifetime.start(i64, i8*))",
                        R"(
    %items = alloca [2 x %struct.Item]
    %bytes = bitcast [2 x %struct.Item]* %items to i8*
    call void @llvm.lifetime.start(i64 48, i8* %bytes)
    call void @llvm.memcpy.p0i8.p0i8.i64(i8* %bytes, i8* bitcast ([2 x %struct.Item]* @table to i8*), i64 48, i32 4, i1 false)
    %i = call i32 @input(i32 0)
    %item = getelementptr [2 x %struct.Item], [2 x %struct.Item]* %items, i32 0, i32 %i
    %lane = getelementptr %struct.Item, %struct.Item* %item, i32 0, i32 1, i32 %i, i32 0
    %a = load i32, i32* %lane
    %base = bitcast %struct.Item* %item to %struct.Base*
    %real = getelementptr %struct.Base, %struct.Base* %base, i32 0, i32 1
    %bits = bitcast float* %real to i32*
    %b = load i32, i32* %bits
    call void @put(i32 %a)
    call void @put(i32 %b))"};
  EXPECT_EQ(runEntryOf(library, {.input = {1}}), (Uints{3, 0x3f800000}));
}

TEST(ImportedLibrary, FollowsPointersThroughPhisSelectsAndParameters) {
  const Library library{R"(
    @shared = addrspace(3) global [2 x [2 x i32]] zeroinitializer
    @left = internal global { i32, i32 } { i32 10, i32 20 }
    @right = internal global { i32, i32 } { i32 30, i32 40 }
    define void @bump({ i32, i32 }* %pair) {
      %second = getelementptr { i32, i32 }, { i32, i32 }* %pair, i32 0, i32 1
      %old = load i32, i32* %second
      %new = add i32 %old, 1
      store i32 %new, i32* %second
      call void @put(i32 %new)
      ret void
    })",
                        R"(
    start: br label %loop
    loop:
      %i = phi i32 [0, %start], [%next, %loop]
      %pair = phi { i32, i32 }* [@left, %start], [%other, %loop]
      %cell = phi i32 addrspace(3)* [getelementptr ([2 x [2 x i32]], [2 x [2 x i32]] addrspace(3)* @shared, i32 0, i32 0, i32 1), %start],
                                    [%nextCell, %loop]
      call void @bump({ i32, i32 }* %pair)
      store i32 %i, i32 addrspace(3)* %cell
      %nextCell = getelementptr i32, i32 addrspace(3)* %cell, i32 1
      %word = call i32 @input(i32 %i)
      %isSet = icmp ne i32 %word, 0
      %other = select i1 %isSet, { i32, i32 }* @right, { i32, i32 }* @left
      %next = add i32 %i, 1
      %more = icmp ult i32 %next, 3
      br i1 %more, label %loop, label %done
    done:
      %swap = cmpxchg i32 addrspace(3)* %cell, i32 2, i32 7 seq_cst seq_cst
      %swapped = extractvalue { i32, i1 } %swap, 1
      %flag = zext i1 %swapped to i32
      %last = load i32, i32 addrspace(3)* getelementptr ([2 x [2 x i32]], [2 x [2 x i32]] addrspace(3)* @shared, i32 0, i32 1, i32 1)
      call void @put(i32 %flag)
      call void @put(i32 %last))"};
  EXPECT_EQ(runEntryOf(library, {.input = {1, 0, 0}}), (Uints{21, 41, 22, 1, 7}));
}

TEST(ImportedLibrary, RunsConstructorsFirstInTheOrderOfTheirPriorities) {
  const Library library{R"(
    @llvm.global_ctors = appending global [2 x { i32, void ()*, i8* }] [
        { i32, void ()*, i8* } { i32 65535, void ()* @late, i8* null }, { i32, void ()*, i8* } { i32 1, void ()* @early, i8* null }]
    define internal void @late() { call void @put(i32 2) ret void }
    define internal void @early() { call void @put(i32 1) ret void })",
                        "call void @put(i32 3)"};
  EXPECT_EQ(runEntryOf(library), (Uints{1, 2, 3}));
}

TEST(ImportedLibrary, KeepsResourcesInLocalsAndTheFlagOfTheirIndex) {
  const std::string listing = listingOfEntry({"!20 = !{i32 1}", R"(
    %holder = alloca { float, %dx.types.Handle }
    %field = getelementptr { float, %dx.types.Handle }, { float, %dx.types.Handle }* %holder, i32 0, i32 1
    %i = call i32 @input(i32 0)
    %element = getelementptr [4 x %dx.types.Handle], [4 x %dx.types.Handle]* @buffers, i32 0, i32 %i, !dx.nonuniform !20
    %isFirst = icmp eq i32 %i, 9
    %chosen = select i1 %isFirst, %dx.types.Handle* @spare, %dx.types.Handle* %element
    %resource = load %dx.types.Handle, %dx.types.Handle* %chosen
    store %dx.types.Handle %resource, %dx.types.Handle* %field
    call void @write(%dx.types.Handle* %field, i32 0, i32 1))"});
  EXPECT_THAT(listing, testing::ContainsRegex("spare .* u0 ")) << "an unused resource leaves its register free";
  EXPECT_THAT(listing, testing::ContainsRegex("createHandle.i32 57, i8 1, i32 1, i32 %[0-9]+, i1 true"));
}

TEST(ImportedLibrary, AnnotatesAHeapHandleWhereverThatHappens) {
  const Library library{R"(
    declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
    declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties))",
                        R"(
    %local = alloca %dx.types.Handle
    %bare = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 5, i1 false, i1 false)
    store %dx.types.Handle %bare, %dx.types.Handle* %local
    %again = load %dx.types.Handle, %dx.types.Handle* %local
    %handle = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %again, %dx.types.ResourceProperties { i32 4107, i32 0 })
    store %dx.types.Handle %handle, %dx.types.Handle* %local
    call void @write(%dx.types.Handle* %local, i32 0, i32 1))",
                        "cs_6_6"};
  EXPECT_THAT(listingOfEntry(library),
              AllOf(HasSubstr("createHandleFromHeap(i32 218, i32 5"), HasSubstr("{ i32 4107, i32 0 }")));
}

TEST(ImportedLibrary, SplitsVectorOperationsForOlderShaderModels) {
  Library library{R"(
    %dx.types.ResRet.v5i64 = type { <5 x i64>, i32 }
    declare %dx.types.ResRet.v5i64 @dx.op.rawBufferVectorLoad.v5i64(i32, %dx.types.Handle, i32, i32, i32)
    declare <5 x i64> @dx.op.binary.v5i64(i32, <5 x i64>, <5 x i64>)
    declare i64 @dx.op.vectorReduce.v5i64(i32, <5 x i64>)
    declare float @dx.op.dot.v5f32(i32, <5 x float>, <5 x float>)
    declare void @dx.op.rawBufferVectorStore.v5i64(i32, %dx.types.Handle, i32, i32, <5 x i64>, i32))",
                  R"(
    %from = call %dx.types.Handle @open(%dx.types.Handle* @source)
    %to = call %dx.types.Handle @open(%dx.types.Handle* @output)
    %loaded = call %dx.types.ResRet.v5i64 @dx.op.rawBufferVectorLoad.v5i64(i32 303, %dx.types.Handle %from, i32 0, i32 undef, i32 8)
    %lanes = extractvalue %dx.types.ResRet.v5i64 %loaded, 0
    %most = call <5 x i64> @dx.op.binary.v5i64(i32 39, <5 x i64> %lanes, <5 x i64> <i64 3, i64 3, i64 3, i64 3, i64 3>)
    call void @dx.op.rawBufferVectorStore.v5i64(i32 304, %dx.types.Handle %to, i32 8, i32 undef, <5 x i64> %most, i32 8)
    %any = call i64 @dx.op.vectorReduce.v5i64(i32 310, <5 x i64> %lanes)
    %low = trunc i64 %any to i32
    call void @put(i32 %low)
    %words = trunc <5 x i64> %lanes to <5 x i32>
    %reals = uitofp <5 x i32> %words to <5 x float>
    %square = call float @dx.op.dot.v5f32(i32 311, <5 x float> %reals, <5 x float> %reals)
    %whole = fptoui float %square to i32
    call void @put(i32 %whole))"};
  for (const char* profile : {"cs_6_0", "cs_6_2", "cs_6_3", "cs_6_9"}) {
    library.profile = profile;
    EXPECT_EQ(runEntryOf(library, {.input = {1, 0, 2, 0, 4, 0, 8, 0, 0, 6}}),
              (Uints{15, 85, 3, 0, 3, 0, 4, 0, 8, 0, 0, 6}))
        << profile;
  }
  EXPECT_THAT(listingOfEntry(library), HasSubstr("dx.op.binary.v5i64"));
}

TEST(ImportedLibrary, CastsBetweenVectorsOfOtherLengths) {
  const Library library{"", R"(
    %x = call i32 @input(i32 0)
    %pair = insertelement <2 x i32> <i32 undef, i32 9>, i32 %x, i32 0
    %wide = bitcast <2 x i32> %pair to i64
    %next = add i64 %wide, 2
    %again = bitcast i64 %next to <2 x i32>
    %low = extractelement <2 x i32> %again, i32 0
    %high = extractelement <2 x i32> %again, i32 1
    call void @put(i32 %low)
    call void @put(i32 %high))"};
  EXPECT_EQ(runEntryOf(library, {.input = {-1}}), (Uints{1, 10}));
}

TEST(ImportedLibrary, RewritesNewerOperationsForOlderShaderModels) {
  const Library library{R"(
    declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
    declare i1 @dx.op.quadVote.i1(i32, i1, i8)
    declare i1 @dx.op.isHelperLane.i1(i32)
    declare void @dx.op.barrierByMemoryType(i32, i32, i32))",
                        R"(
    %i = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
    %isLate = icmp ugt i32 %i, 2
    %all = call i1 @dx.op.quadVote.i1(i32 222, i1 %isLate, i8 1)
    %helps = call i1 @dx.op.isHelperLane.i1(i32 221)
    %either = or i1 %all, %helps
    %word = zext i1 %either to i32
    call void @dx.op.barrierByMemoryType(i32 244, i32 3, i32 5)
    call void @write(%dx.types.Handle* @output, i32 %i, i32 %word))",
                        "cs_6_0", 8};
  EXPECT_EQ(runEntryOf(library), (Uints{0, 0, 0, 0, 1, 1, 1, 1}));
  EXPECT_THAT(listingOfEntry(library), HasSubstr("@dx.op.barrier(i32 80, i32 11)"));
}

TEST(ImportedLibrary, LeavesExactWhatWasNotFast) {
  const auto timesZero = [](std::string_view flags) {
    return Library{"", fmt::format(R"(
      %word = call i32 @input(i32 0)
      %real = bitcast i32 %word to float
      %product = fmul {} float %real, 0.0
      %bits = bitcast float %product to i32
      call void @put(i32 %bits))",
                                   flags)};
  };
  EXPECT_EQ(runEntryOf(timesZero(""), {.input = {-1.0}}), Uints{0x80000000});
  EXPECT_THAT(listingOfEntry(timesZero("fast")), Not(HasSubstr("fmul")));
}

std::string refusalOf(const std::string& declarations, const std::string& body) {
  return compileEntryOf({declarations, body}).diagnostics;
}

TEST(ImportedLibrary, RefusesCallsThatCannotBeExpanded) {
  EXPECT_THAT(refusalOf("declare void @absent()", "call void @absent()"), HasSubstr("'absent' is not defined"));
  EXPECT_THAT(refusalOf("define void @f() { call void @f() ret void }", "call void @f()"),
              HasSubstr("'f' calls itself"));
  const auto chain = [](u32 length, std::string_view calls) {
    std::string functions = "define void @f0() { ret void }\n";
    for (u32 i = 1; i <= length; ++i)
      functions += fmt::format("define void @f{}() {{ {} ret void }}\n", i, fmt::format(fmt::runtime(calls), i - 1));
    return refusalOf(functions, fmt::format("call void @f{}()", length));
  };
  EXPECT_THAT(chain(40, "call void @f{0}() call void @f{0}()"), HasSubstr("has more than 4194304 instructions"));
  EXPECT_THAT(chain(300, "call void @f{0}()"), HasSubstr("calls are nested more than 256 deep"));
}

TEST(ImportedLibrary, NamesWhatItCannotExpress) {
  EXPECT_THAT(refusalOf("", "%x = call i32 @input(i32 0) %wide = zext i32 %x to i33"),
              AllOf(HasSubstr("i33 is not one of DXIL's types"), HasSubstr("zext i32 %x to i33' in 'main'")));
  EXPECT_THAT(refusalOf("", "%p = alloca i32*"), HasSubstr("a pointer in memory"));
  EXPECT_THAT(refusalOf("", "%p = ptrtoint i32* @count to i32"), HasSubstr("the instruction ptrtoint"));
  EXPECT_THAT(refusalOf("", "%p = bitcast i32* @count to double* %x = load double, double* %p"),
              HasSubstr("another size"));
  EXPECT_THAT(refusalOf("@far = external global i32", "%x = load i32, i32* @far"), HasSubstr("'far' is not defined"));
  EXPECT_THAT(refusalOf("", "%a = alloca [100000 x [100000 x i32]]"), HasSubstr("more than 4194304 scalars"));
  EXPECT_THAT(compileEntryOf({.profile = "ps_6_0"}).diagnostics, HasSubstr("'main' is a compute shader"));
}

TEST(ImportedLibrary, RefusesCodeThatIsNotSound) {
  EXPECT_THAT(refusalOf("", "%a = add i32 %b, 1 %b = add i32 %a, 1"), HasSubstr("not defined on every path"));
  EXPECT_THAT(refusalOf("", R"(
      br i1 undef, label %a, label %b
      a: br i1 undef, label %b, label %end
      b: br label %a
      end:)"),
              HasSubstr("[Flow.Reducible]"));
}

} // namespace
} // namespace dxilc::test
