#include "shader.h"

namespace dxilc::test {
namespace {

TEST(LlvmMemory, AccessesAreWiderNarrowerAndUnaligned) {
  for (const std::string_view variable :
       {"alloca [4 x float]", "addrspacecast ptr addrspace(3) @shared to ptr", "getelementptr i8, ptr @private, i32 0",
        "getelementptr i8, ptr %out, i32 0"}) {
    const std::string body = fmt::format(R"(
      %v = {}
      store i128 u0x0f0e0d0c0b0a09080706050403020100, ptr %v
      %at.a = getelementptr i8, ptr %v, i32 %a
      store i16 u0xbbaa, ptr %at.a, align 1
      %at.b = getelementptr <2 x i16>, ptr %v, i32 %b, i32 1
      %read = load i32, ptr %at.b, align 2
      %last = getelementptr float, ptr %v, i32 3
      store i32 %read, ptr %last
      %all = load <2 x double>, ptr %v
      store <2 x double> %all, ptr %out)",
                                         variable);
    EXPECT_EQ(runIr(body, {.input = {7, 1},
                           .declarations = "@shared = addrspace(3) global [2 x <2 x i32>] undef\n"
                                           "@private = internal global {i64, [4 x i16]} zeroinitializer"}),
              (Uints{0x03020100, 0xaa060504, 0x0b0a09bb, 0x09bbaa06}))
        << variable;
  }
}

TEST(LlvmMemory, AByteThatIsAlsoReadAsABoolKeepsAllItsBits) {
  EXPECT_EQ(runIr(R"(
    %v = alloca [2 x i16]
    store i32 %a, ptr %v
    %flag = load i1, ptr %v
    %word = load i32, ptr %v
    %chosen = select i1 %flag, i32 %word, i32 %word
    call void @put(i32 %chosen))",
                  {.input = {0x123456ff, 0}}),
            Uints{0x123456ff});
}

TEST(LlvmMemory, APointerInALoopVisitsEveryKindOfRoot) {
  EXPECT_EQ(runIr(R"(
      %local = alloca [3 x i32]
      store [3 x i32] [i32 10, i32 11, i32 12], ptr %local
      %shared = addrspacecast ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @shared, i32 4) to ptr
      store <2 x i32> <i32 20, i32 21>, ptr %shared
      br label %loop
    loop:
      %i = phi i32 [0, %entry], [%next, %loop]
      %p = phi ptr [%local, %entry], [%q, %loop]
      %q = phi ptr [%shared, %entry], [%r, %loop]
      %r = phi ptr [%in, %entry], [%s, %loop]
      %s = phi ptr [@table, %entry], [%moved, %loop]
      %value = load i32, ptr %p
      call void @put(i32 %value)
      %moved = getelementptr i32, ptr %p, i32 1
      %next = add i32 %i, 1
      %more = icmp ult i32 %next, %a
      br i1 %more, label %loop, label %end
    end:)",
                  {.input = {8, 31},
                   .declarations = "@shared = addrspace(3) global [3 x i32] undef\n"
                                   "@table = constant [2 x i32] [i32 40, i32 41]"}),
            (Uints{10, 20, 8, 40, 11, 21, 31, 41}));
}

TEST(LlvmMemory, PointersAreComparedStoredAndTabled) {
  EXPECT_EQ(
      runIr(R"(
      %entry.place = getelementptr ptr, ptr @starts, i32 %a
      %start = load ptr, ptr %entry.place
      br label %loop
    loop:
      %p = phi ptr [%start, %entry], [%next, %loop]
      %value = load i32, ptr %p
      call void @put(i32 %value)
      %next = getelementptr i8, ptr %p, i32 4
      %done = icmp eq ptr %next, getelementptr (i32, ptr @numbers, i32 4)
      br i1 %done, label %end, label %loop
    end:
      %from = ptrtoint ptr %start to i32
      %to = ptrtoint ptr %next to i32
      %length = sub i32 %to, %from
      call void @put(i32 %length))",
            {.input = {1, 0},
             .declarations = "@numbers = constant [4 x i32] [i32 5, i32 6, i32 7, i32 8]\n"
                             "@starts = constant [2 x ptr] [ptr null, ptr getelementptr (i32, ptr @numbers, i32 2)]"}),
      (Uints{7, 8, 8}));
}

TEST(LlvmMemory, TransfersHaveAnyLengthAndMayOverlap) {
  const std::string_view body = R"(
    %v = alloca [2048 x i8]
    call void @llvm.memset(ptr %v, i8 u0xee, i32 2048, i1 false)
    call void @llvm.memcpy(ptr %v, ptr @text, i32 6, i1 false)
    %to = getelementptr i8, ptr %v, i32 %a
    %from = getelementptr i8, ptr %v, i32 1
    call void @llvm.memmove(ptr %to, ptr %from, i32 %b, i1 false)
    call void @llvm.memcpy(ptr align 4 %out, ptr %v, i32 8, i1 false))";
  const std::string text = R"(@text = constant [6 x i8] c"\01\02\03\04\05\06")";
  EXPECT_EQ(runIr(body, {.input = {2, 5}, .declarations = text}), (Uints{0x03020201, 0xee060504}));
  EXPECT_EQ(runIr(body, {.input = {0, 3}, .declarations = text}), (Uints{0x04040302, 0xeeee0605}));
  EXPECT_EQ(runIr(body, {.input = {3, 0}, .declarations = text}), (Uints{0x04030201, 0xeeee0605}));
}

TEST(LlvmMemory, HandlesPassThroughArrays) {
  EXPECT_EQ(runIr(R"(
    %handles = alloca [2 x target("dx.RawBuffer", i8, 1, 0)]
    %copies = alloca [2 x target("dx.RawBuffer", i8, 1, 0)]
    %slot = getelementptr target("dx.RawBuffer", i8, 1, 0), ptr %handles, i32 %a
    store target("dx.RawBuffer", i8, 1, 0) %target, ptr %slot
    call void @llvm.memcpy(ptr %copies, ptr %handles, i32 8, i1 false)
    %copy = getelementptr i8, ptr %copies, i32 4
    %handle = load target("dx.RawBuffer", i8, 1, 0), ptr %copy
    call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i8, 1, 0) %handle, i32 4, i32 poison, i32 %b))",
                  {.input = {1, 77}}),
            (Uints{0, 77}));
}

TEST(LlvmMemory, ConstantBuffersTakeAnyOffset) {
  EXPECT_EQ(runIr(R"(
    %bound = call target("dx.CBuffer", %Block) @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr null)
    store target("dx.CBuffer", %Block) %bound, ptr @block
    %lane = getelementptr i32, ptr addrspace(2) @second, i32 %b
    %value = load i32, ptr addrspace(2) %lane
    call void @put(i32 %value)
    %byte = load i8, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @second, i32 13)
    %word = zext i8 %byte to i32
    call void @put(i32 %word))",
                  {.input = {0, 2, 0, 0, 40, 50, 60, 0x1234}, .declarations = R"(
    %Block = type <{i32, target("dx.Padding", 12), <4 x i32>}>
    @block = global target("dx.CBuffer", %Block) poison
    @second = external addrspace(2) global <4 x i32>
    !hlsl.cbs = !{!0}
    !0 = !{ptr @block, null, ptr addrspace(2) @second})"}),
            (Uints{60, 0x12}));
}

TEST(LlvmMemory, AtomicsReachGroupsharedMemoryAndBuffers) {
  EXPECT_EQ(runIr(R"(
    %shared = addrspacecast ptr addrspace(3) @shared to ptr
    store i32 10, ptr %shared
    store i32 20, ptr %out
    %is.odd = trunc i32 %a to i1
    %first = select i1 %is.odd, ptr %shared, ptr %out
    %second = select i1 %is.odd, ptr %out, ptr %shared
    %old = atomicrmw sub ptr %first, i32 %b monotonic
    %new = atomicrmw umax ptr %first, i32 0 monotonic
    %sum = add i32 %old, %new
    cmpxchg ptr %second, i32 20, i32 %sum monotonic monotonic)",
                  {.input = {1, 3}, .declarations = "@shared = addrspace(3) global i32 undef"}),
            Uints{17});
}

} // namespace
} // namespace dxilc::test
