#include "lower/snippet.h"

namespace dxilc::test {
namespace {

TEST(ConstantBuffers, PackIntoRows) {
  expectOutput(R"(
    struct Tail { int2 a; int b; };
    cbuffer Block : register(b0) {
      int a; int2 b; int2 c; int list[2]; int afterList; Tail tails[2]; int afterTails; uint64_t wide; bool flag;
    })",
               R"(
    put(a); putAll(b); putAll(c); put(list[N(1)]); put(afterList); put(tails[N(1)].a[N(1)]); put(tails[0].b);
    put(afterTails); put(wide >> 32); put(flag);)",
               {0, 1, 2, 4, 5, 12, 13, 21, 18, 23, 25, 1});
}

TEST(ConstantBuffers, MatricesFollowTheirOrientation) {
  constexpr std::string_view declarations = R"(
    cbuffer Block : register(b0) { int lead; row_major int1x2 row; int2x3 plain; row_major int2x3 rows[2]; })";
  constexpr std::string_view body =
      "putAll(row[0]); putAll(plain[N(1)]); put(plain._m01); putAll(rows[N(1)][N(1)].zx);";
  expectOutput(declarations, body, {1, 2, 5, 9, 13, 8, 30, 28});
  expectOutput(declarations, body, {1, 2, 8, 9, 10, 5, 26, 24}, "-T cs_6_0 -Zpr");
}

TEST(ConstantBuffers, TakeExplicitOffsets) {
  expectOutput("cbuffer Block : register(b0) { int2 a : packoffset(c3.y); int b : packoffset(c0.w); }",
               "putAll(a); put(b);", {13, 14, 3});
  expectOutput("int a; int b : register(c2); int2 c;", "put(a); put(b); putAll(c);", {9, 8, 10, 11});
}

TEST(ConstantBuffers, MinimumPrecisionHasRowsOfItsOwn) {
  expectOutput("cbuffer Block : register(b0) { int a; min16int b; min16int c; int d; }", "put(b); put(c); put(d);",
               {4, 5, 8});
}

TEST(ConstantBuffers, SmallMatricesStartWhereDxcPutsThem) {
  expectOutput(R"(
    struct Fields { int a; row_major int1x2 row; int2x1 column; };
    cbuffer Block : register(b0) { bool2x1 flags; int afterFlags; Fields fields; })",
               "put(afterFlags); put(fields.row._m00); put(fields.column._m00);", {4, 12, 14});
}

TEST(ConstantBuffers, ALargeStructPassedByValueCostsOneLoad) {
  constexpr std::string_view declarations = R"(
    struct Light { int4 colour; int range; int getRange() { return range; } };
    struct Frame { Light lights[100]; };
    ConstantBuffer<Frame> frame : register(b0);
    Frame getFrame() { return frame; }
    int rangeOf(Frame f, int i) { const Light all[100] = f.lights; return all[i].getRange(); })";
  constexpr std::string_view body = "Frame copy = getFrame(); put(rangeOf(copy, N(2)));";
  expectOutput(declarations, body, {20});
  EXPECT_EQ(countInListing(declarations, body, "call %dx.types.CBufRet"), 1U);
}

TEST(ConstantBuffers, ARecastArrayIsReadWhereItIs) {
  constexpr std::string_view declarations = R"(
    struct Pair { int4 a; int2 b, c; };
    cbuffer Block : register(b0) { int4 rows[48]; int3 triples[4]; }
    static const int tight[192] = (int[192])rows;
    static const Pair pairs[24] = (Pair[24])rows;
    static const int2x2 squares[3][1] = (int2x2[3][1])triples;)";
  expectOutput(declarations, "put(tight[N(77)]); putAll(pairs[N(3)].c); putAll(squares[N(1)][N(0)][N(1)]);",
               {77, 30, 31, 200, 201});
  EXPECT_EQ(countInListing(declarations, "putAll(pairs[N(3)].c);", "call %dx.types.CBufRet"), 1U);
}

TEST(ConstantBuffers, AStructThatWrapsTheVariablesReadsOnlyWhatIsUsed) {
  constexpr std::string_view declarations = R"(
    cbuffer Block : register(b0) { int2 size; int4 list[40]; row_major int2x2 turn; uint last; }
    ByteAddressBuffer bytes;
    struct Inner { int4 list[40]; int2x2 turn; };
    static const struct { int2 size; Inner inner; int fixed[2]; float last; ByteAddressBuffer bytes; } view =
        {size, {list, turn}, 7, 8, last, bytes};)";
  expectOutput(declarations, R"(
    put(view.size.y); put(view.inner.list[N(2)].z); putRows(view.inner.turn); put(view.fixed[N(1)]); put(view.last);
    put(view.bytes.Load(8));)",
               {1, 14, 164, 165, 168, 169, 8, 170, 2});
  EXPECT_EQ(countInListing(declarations, "put(view.inner.list[N(2)].z);", "call %dx.types.CBufRet"), 1U);
}

/// The operations differ before 6.2, and for 64-bit numbers before 6.3.
class Buffers : public testing::TestWithParam<std::string_view> {};

constexpr std::string_view packedStruct = R"(
  struct Packed { int a; uint64_t3 wide; bool flag; int2x3 columns; row_major int2x2 rows; min16int small; int2 list[2]; };
)";

TEST_P(Buffers, StructsArePackedAsInC) {
  expectOutput(std::string(packedStruct) + "StructuredBuffer<Packed> items : register(t0);", R"(
    Packed p = items[N(1)];
    put(sizeof(Packed)); put(p.a); putAll(uint3(p.wide >> 32)); put(p.flag); putAll(p.columns[N(1)]);
    put(p.columns[N(0)][N(2)]); putRows(p.rows); put(p.small); put(p.list[N(1)].y);)",
               {96, 24, 27, 29, 31, 1, 34, 36, 38, 37, 39, 40, 41, 42, 43, 47}, GetParam());
}

TEST_P(Buffers, AStoreTouchesOnlyItsOwnComponents) {
  constexpr std::string_view source = R"(
    struct Item { int4 v; int2x2 m; uint64_t2 wide; int old; };
    RWStructuredBuffer<Item> items;
    [numthreads(1, 1, 1)] void main(uint zero : SV_GroupID) {
      const uint one = zero + 1;
      items[zero] = (Item)1;
      items[0].v.wx = int2(2, 3); items[0].v.zy[one] = 4;
      items[0].m[one] = int2(5, 6); items[0].m._m01 += 6;
      items[0].wide[one] = 8ull << 32 | 9;
      InterlockedAdd(items[zero].m[one][0], 10, items[0].old);
    })";
  EXPECT_EQ(outputOf(source, GetParam()), (Ints{3, 4, 1, 2, 1, 15, 7, 6, 1, 0, 9, 8, 5}));
}

TEST_P(Buffers, ABareMatrixIsLoadedByRowsButStoredInItsOrientation) {
  expectOutput("ByteAddressBuffer bytes; struct Wrapped { int2x2 m; };", R"(
    putRows(bytes.Load<int2x2>(N(4))); putRows(bytes.Load<Wrapped>(4).m);
    Out.Store(4 * end, int2x2(1, 2, 3, 4));)",
               {1, 2, 3, 4, 1, 3, 2, 4, 1, 3, 2, 4}, GetParam());
}

INSTANTIATE_TEST_SUITE_P(Models, Buffers, testing::Values("-T cs_6_0", "-T cs_6_2", "-T cs_6_6"));

TEST(Resources, PassThroughVariablesAndStructs) {
  expectOutput(R"(
    ByteAddressBuffer list[2][1];
    struct Slot { ByteAddressBuffer buffer; int at; int get() { return buffer.Load(at); } };
    static Slot lasting;
    ByteAddressBuffer first(ByteAddressBuffer all[1]) { return all[N(0)]; })",
               R"(
    Slot slots[2] = {list[N(0)][0], 20, first(list[0]), 24};
    for (int i = 0; i < N(2); ++i) put(slots[i].get());
    lasting = slots[N(1)]; lasting.at = 28; put(lasting.get());)",
               {5, 6, 7});
}

TEST(Resources, FromTheHeapAreAsCoherentAsTheirVariable) {
  constexpr std::string_view declarations = "RWByteAddressBuffer get(uint i) { return ResourceDescriptorHeap[i]; }";
  constexpr std::string_view body = R"(
    get(1).Store(0, 1);
    globallycoherent RWByteAddressBuffer coherent;
    coherent = get(2);
    coherent.Store(0, 1);)";
  EXPECT_EQ(countInListing(declarations, body, "resource: RWByteAddressBuffer"), 1U);
  EXPECT_EQ(countInListing(declarations, body, "resource: globallycoherent RWByteAddressBuffer"), 1U);
}

TEST(Resources, InUniformStructsAreBoundOneByOne) {
  constexpr std::string_view declarations = R"(
    struct Sources { int2 bias; ByteAddressBuffer list[2]; };
    Sources sources : register(t0);)";
  constexpr std::string_view body =
      "for (int i = 0; i < N(2); ++i) put(sources.list[N(0)].Load(4 * i) + sources.bias.y);";
  expectOutput(declarations, body, {1, 2});
  EXPECT_GE(countInListing(declarations, body, "; sources.list.1 "), 1U);
}

TEST(Resources, InUniformStructsTakeImplicitRegistersInDxcsOrder) {
  struct Row {
    std::string_view declarations, body;
    std::vector<std::string_view> order;
  };
  const Row rows[] = {
      {"Buffer<int> plain;", "put(a.y[0]); put(b.y[0]); put(a.x[0]); put(plain[0]);", {"plain", "a.y", "a.x", "b.y"}},
      {"int f() { return a.z[0] + b.x[0]; }", "put(a.y[0]); put(f()); put(b.z[0]);", {"b.x", "a.z", "a.y", "b.z"}},
      {"int f(Buffer<int> from) { return from[0]; }", "put(f(a.y)); put(f(a.z)); put(a.x[0]);", {"a.x", "a.z", "a.y"}},
      {"ConstantBuffer<Three> c;", "put(c.y[0]); put(c.z[0]); put(c.x[0]);", {"c.x", "c.z", "c.y"}},
  };
  for (const Row& row : rows) {
    const std::string listing = listingOf(
        snippet(fmt::format("struct Three {{ Buffer<int> x, y, z; }}; Three a, b; {}", row.declarations), row.body));
    for (size_t i = 0; i < row.order.size(); ++i) {
      const size_t line = listing.find(fmt::format("\n; {} ", row.order[i]), listing.find("Resource Bindings"));
      ASSERT_NE(line, std::string::npos) << row.order[i];
      EXPECT_LT(listing.find(fmt::format(" t{} ", i), line), listing.find('\n', line + 1)) << row.order[i];
    }
  }
}

TEST(Resources, InAConstantBufferAreBoundOneByOne) {
  expectOutput("struct S { int2 bias; ByteAddressBuffer data; }; ConstantBuffer<S> s;",
               "put(s.data.Load(8) + s.bias.y);", {3});
}

} // namespace
} // namespace dxilc::test
