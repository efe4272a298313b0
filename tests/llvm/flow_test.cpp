#include "shader.h"

namespace dxilc::test {
namespace {

TEST(LlvmFlow, ALoopWithTwoEntriesIsMadeReducible) {
  const std::string_view body = R"(
      switch i32 %a, label %up [i32 1, label %down]
    up:
      %x = phi i32 [%b, %entry], [%halved, %down]
      %raised = add i32 %x, 3
      call void @put(i32 %raised)
      br label %down
    down:
      %y = phi i32 [%b, %entry], [%raised, %up]
      %halved = lshr i32 %y, 1
      %more = icmp ugt i32 %halved, 5
      br i1 %more, label %up, label %end
    end:
      call void @put(i32 %halved))";
  EXPECT_EQ(runIr(body, {.input = {0, 20}}), (Uints{23, 14, 10, 5}));
  EXPECT_EQ(runIr(body, {.input = {1, 20}}), (Uints{13, 9, 4}));
}

TEST(LlvmFlow, ValuesLeaveNestedLoopsByAnyExit) {
  const std::string_view body = R"(
      br label %outer
    outer:
      %i = phi i32 [1, %entry], [%i.next, %inner]
      %i.next = add i32 %i, 1
      br label %inner
    inner:
      %j = phi i32 [1, %outer], [%j.next, %other]
      %j.next = add i32 %j, 1
      %product = mul i32 %i, %j
      %in.row = icmp ule i32 %j, %i
      br i1 %in.row, label %test, label %outer
    test:
      %wide = zext i32 %product to i64
      switch i64 %wide, label %other [i64 6, label %found  i64 u0x100000001, label %end]
    other:
      %is.last = icmp eq i32 %product, %a
      br i1 %is.last, label %end, label %inner
    found:
      call void @put(i32 %j)
      br label %end
    end:
      call void @put(i32 %product)
      call void @put(i32 %i))";
  EXPECT_EQ(runIr(body, {.input = {4, 0}}), (Uints{4, 2}));
  EXPECT_EQ(runIr(body, {.input = {9, 0}}), (Uints{2, 6, 3}));
}

TEST(LlvmFlow, ALoopIsUnrolledOnRequestIfItsBoundIsConstant) {
  for (const std::string_view bound : {"100", "%a"}) {
    const std::string body = fmt::format(R"(
        br label %loop
      loop:
        %i = phi i32 [0, %entry], [%next, %loop]
        call void @put(i32 %b)
        %next = add i32 %i, 1
        %more = icmp ult i32 %next, {}
        br i1 %more, label %loop, label %end, !llvm.loop !0
      end:)",
                                         bound);
    const RunOptions options{.input = {100, 7},
                             .declarations = R"(!0 = distinct !{!0, !{!"llvm.loop.unroll.enable"}})"};
    EXPECT_EQ(runIr(body, options), Uints(100, 7));
    EXPECT_EQ(compileIr(moduleAround(body, options)).listing.find(" phi ") == std::string::npos, bound == "100");
  }
}

/// Each lane leaves in the iteration that is half its index, and then counts the lanes that run with it.
Uints lanesAtExit(std::string_view before, std::string_view heart, std::string_view token, std::string_view latch) {
  return runIr(fmt::format(R"(
      {}
      %lane = call i32 @llvm.dx.flattened.thread.id.in.group()
      %last = lshr i32 %lane, 1
      br label %loop
    loop:
      %i = phi i32 [0, %entry], [%next, %latch]
      {}
      %leaves = icmp eq i32 %i, %last
      br i1 %leaves, label %exit, label %latch
    latch:
      %next = add i32 %i, 1
      %more = icmp ult i32 %next, %a
      {}
    exit:
      %count = call i32 @llvm.dx.wave.active.countbits(i1 true) {}
      %place = getelementptr i32, ptr %out, i32 %lane
      store i32 %count, ptr %place
      br label %end
    end:)",
                           before, heart, latch, token),
               {.input = {100, 0}}, 5);
}

TEST(LlvmFlow, ATokenSaysWhichLanesRunAWaveOperation) {
  const std::string_view anchor = "%whole = call token @llvm.experimental.convergence.entry()";
  const std::string_view heart =
      R"(%each = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %whole)])";
  EXPECT_EQ(lanesAtExit(anchor, heart, R"(["convergencectrl"(token %each)])", "br label %loop"),
            (Uints{2, 2, 2, 2, 1}));
  EXPECT_EQ(lanesAtExit(anchor, heart, R"(["convergencectrl"(token %whole)])", "br label %loop"),
            (Uints{5, 5, 5, 5, 5}));
}

TEST(LlvmFlow, OneBlockMayHoldCodeFromInsideALoopAndAfterIt) {
  EXPECT_EQ(runIr(R"(
    %whole = call token @llvm.experimental.convergence.entry()
    %lane = call i32 @llvm.dx.flattened.thread.id.in.group()
    %last = lshr i32 %lane, 1
    br label %loop
  loop:
    %i = phi i32 [0, %entry], [%next, %loop]
    %each = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %whole)]
    %next = add i32 %i, 1
    %leaves = icmp eq i32 %i, %last
    br i1 %leaves, label %exit, label %loop
  exit:
    %few = call i32 @llvm.dx.wave.active.countbits(i1 true) ["convergencectrl"(token %each)]
    %sum = call i32 @llvm.dx.wave.reduce.usum(i32 %few) ["convergencectrl"(token %whole)]
    %place = getelementptr i32, ptr %out, i32 %lane
    store i32 %sum, ptr %place)",
                  {.input = {0, 0}}, 3),
            (Uints{5, 5, 5}));
}

TEST(LlvmFlow, TheTokenOfALoopThatIsGoneStandsForItsParent) {
  EXPECT_EQ(lanesAtExit("%whole = call token @llvm.experimental.convergence.entry()", R"(
    %each = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %whole)]
    %once = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %each)])",
                        R"(["convergencectrl"(token %once)])", "br label %loop"),
            (Uints{2, 2, 2, 2, 1}));
}

TEST(LlvmFlow, TokensThatClangMisplacesAreMended) {
  EXPECT_EQ(lanesAtExit("", R"(
    %each = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token poison)]
    %late = call token @llvm.experimental.convergence.entry())",
                        R"(["convergencectrl"(token %each)])", "br label %loop"),
            (Uints{2, 2, 2, 2, 1}));
}

TEST(LlvmFlow, WithNoTokenASideExitStaysInItsLoop) {
  EXPECT_EQ(lanesAtExit("", "", "", "br i1 %more, label %loop, label %end"), (Uints{2, 2, 2, 2, 1}));
}

TEST(LlvmFlow, ConstructorsRunFirstAndCallsAreExpanded) {
  EXPECT_EQ(runIr(R"(
    %seed = load i32, ptr @seed
    %pair = call {i32, i32} @both(i32 %seed, i32 %a)
    %second = extractvalue {i32, i32} %pair, 1
    call void @put(i32 %second))",
                  {.input = {6, 0}, .declarations = R"(
    @seed = internal global i32 3
    @llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @start, ptr null}]
    define void @start() convergent {
      %lanes = call token @llvm.experimental.convergence.entry()
      store i32 7, ptr @seed
      ret void
    }
    define {i32, i32} @both(i32 %x, i32 %y) noinline optnone {
      %product = mul i32 %x, %y
      %pair = insertvalue {i32, i32} poison, i32 %product, 1
      ret {i32, i32} %pair
    })"}),
            Uints{42});
}

TEST(LlvmFlow, SkipsAnExitThatAConstantRulesOut) {
  EXPECT_EQ(runIr(R"(
    br label %loop
  loop:
    %i = phi i32 [0, %entry], [%next, %latch]
    br i1 false, label %never, label %middle
  never:
    %tripled = mul i32 %i, 3
    %stays = icmp ne i32 %tripled, %b
    br i1 %stays, label %middle, label %early
  middle:
    %found = icmp eq i32 %i, %b
    br i1 %found, label %late, label %latch
  latch:
    %next = add i32 %i, 1
    %goes.on = icmp ult i32 %next, %a
    br i1 %goes.on, label %loop, label %done
  early:
    call void @put(i32 %tripled)
    br label %done
  late:
    call void @put(i32 9)
    br label %done
  done:
    call void @put(i32 %i))",
                  {.input = {4, 3}}),
            (Uints{9, 3}));
}

} // namespace
} // namespace dxilc::test
