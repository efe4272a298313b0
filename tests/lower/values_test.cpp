#include "lower/snippet.h"

namespace dxilc::test {
namespace {

TEST(Values, OperatorsFollowTheirTypes) {
  expectOutput("", R"(
    put(-N(7) / 2); put(-N(7) % 2); put(-N(8) >> 1); put(uint(-N(8)) >> 29);
    put(N(1) << N(33)); put(int(uint64_t(N(1)) << N(33) >> 32));
    put(uint(-N(1)) > 0u); put(-N(1) > 0); put(asint(-float(N(0))) < 0);
    put(int(N(7) % 2.5 * 2)); put(bool(N(1) * 0.5)); put(~N(5)); put(!N(5));
    int x = N(7); x *= 0.5; put(x);
    put(x++); put(--x);)",
               {-3, -1, -4, 7, 2, 2, 1, 0, 1, 4, 1, -6, 0, 3, 3, 3});
}

TEST(Values, MatricesAreCastAndIndexedByRows) {
  expectOutput("", R"(
    column_major int2x3 m = {N(1), 2, 3, 4, 5, N(6)};
    putRows((int2x2)m); putAll(m[N(1)].zx); putAll(m._m12_m01);
    m[N(0)][N(2)] = 9; m._11_21 = int2(7, 8); m[N(1)].y += 10;
    putRows(m);
    int4 v = int4(1, 2, 3, 4);
    v.wzy[N(1)] = 0; (int2)v = 5; putAll(v);
    putAll(((int2x2)v)[1]);)",
               {1, 2, 4, 5, 6, 4, 6, 2, 7, 2, 9, 8, 15, 6, 5, 5, 0, 4, 0, 4});
}

TEST(Values, FlatCastsConvertEachLeaf) {
  expectOutput(R"(
    struct Inner { bool flag; float2x2 m; };
    struct Outer { int a[2]; Inner inner[1]; };
    struct Other { float3 v; int rest[3]; };)",
               R"(
    Outer o = {float2(N(1), 2.5), 3, int4(4, 5, 6, N(7))};
    Other t = (Other)o;
    putAll(t.v); put(t.rest[N(2)]);
    o = (Outer)(N(5) * 0.5);
    put(o.a[N(1)]); put(o.inner[0].flag); put(o.inner[N(0)].m._m11 * 2);)",
               {1, 2, 1, 6, 2, 1, 5});
}

TEST(Values, ACastToAShorterAggregateCanBeWritten) {
  expectOutput(R"(
    struct Short { int3 v; };
    struct Long { int2 a; int b[2]; };
    void twice(inout int values[2]) { values[N(1)] *= 2; })",
               R"(
    int list[3] = {1, 2, N(3)}, start[2] = {N(4), 5};
    (int[2])list = start; twice((int[2])list); putAll((int3)list);
    Long l = {1, 2, 3, N(4)};
    Short s = {5, 6, N(7)};
    (Short)l = s; ((Short)l).v.y += 2; putAll((int4)l);)",
               {4, 10, 3, 5, 8, 7, 4});
}

TEST(Values, BitFieldsKeepTheirWidthAndSign) {
  expectOutput(R"(
    struct Bits { uint low : 3; int middle : 5; uint high : 24; uint next : 9; };
    groupshared Bits group;)",
               R"(
    Bits b = {N(9), N(17), 5, 511};
    put(b.low); put(b.middle); put(b.low = N(14)); put(++b.next); put(b.high);
    group = b; group.middle += 1; put(group.middle); put(group.low);
    Out.Store(4 * end, b); end += 2;
    b = (Bits)N(10); put(b.low); put(b.middle); b.high = 1; put((uint)b);)",
               {1, -15, 6, 0, 5, -14, 6, 5 << 8 | 17 << 3 | 6, 0, 2, 1, 266});
}

/// Every kind of variable must hold every shape of type.
class Storage : public testing::TestWithParam<std::string_view> {};

TEST_P(Storage, HoldsNestedArraysOfStructs) {
  const bool isLocal = GetParam().empty();
  const std::string declaration = fmt::format("{} Cell grid[2][3];", GetParam());
  expectOutput(fmt::format("struct Cell {{ bool on; int3 v[2]; row_major int2x2 m; int64_t wide; }}; {}",
                           isLocal ? "" : declaration),
               (isLocal ? declaration : "") + R"(
    for (int i = 0; i < N(6); ++i) {
      Cell c = {i & 1, i, i + 10, i + 20, i + 30, i + 40, i + 50, i, -i, 2 * i, 3 * i, int64_t(i) << 32};
      grid[i / 3][i % 3] = c;
    }
    grid[N(1)][1].v[N(1)][N(2)] = 99;
    grid[0][N(2)].m[N(1)].y += 100;
    putAll(grid[1][N(1)].v[1].zx); put(grid[N(1)][0].on); put(grid[1][1].on); putRows(grid[0][2].m);
    Cell row[3] = grid[N(1)];
    grid[1][2].wide = 0;
    put(row[N(2)].wide >> 32);)",
               {99, 34, 1, 0, 2, -2, 4, 106, 5});
}

INSTANTIATE_TEST_SUITE_P(Values, Storage, testing::Values("", "static", "groupshared"));

TEST(Values, ConstantTablesAreIndexedAtRunTime) {
  expectOutput(R"(
    struct Entry { bool on; int2 v; };
    static const Entry table[2][2] = {true, 1, 2, false, 3, 4, false, 5, 6, true, 7, 8};
    static const int2x2 matrices[2] = {1, 2, 3, 4, 5, 6, 7, 8};
    int prime(int i) { const int primes[] = {2, 3, 5, 7}; return primes[i]; })",
               R"(
    put(table[N(1)][N(0)].v[N(1)]); put(table[1][N(1)].on); put(table[N(0)][1].on);
    putAll(matrices[N(1)][N(0)]); put(prime(N(3)) * 10 + prime(N(1)));)",
               {6, 1, 0, 5, 6, 73});
}

TEST(Values, LongArraysAreCopiedAndCleared) {
  expectOutput("struct Big { int2 items[1500]; int last; }; static Big lasting;", R"(
    Big a = (Big)N(3);
    a.items[N(40)].y = 8;
    Big b = a;
    a.items[40].y = 0;
    put(lasting.items[N(9)].x);
    lasting = b;
    put(lasting.items[N(40)].y); put(lasting.items[1499].x); put(lasting.last);)",
               {0, 8, 3, 3});
}

TEST(Values, EmptyStructsCostNothing) {
  std::string declarations = "struct Empty0 {};";
  for (int i = 1; i <= 40; ++i)
    appendFormat(declarations, "struct Empty{} {{ Empty{} a, b[9]; }};", i, i - 1);
  expectOutput(declarations + "struct Holder { Empty40 nothing; int x; };",
               "Holder h = (Holder)N(2); h.x += 3; Holder copy = h; put(copy.x);", {5});
}

TEST(Values, HugeVariablesAreAnError) {
  expectError("", "int huge[60000][60000]; huge[N(1)][N(2)] = 1; put(huge[1][1]);", "too large");
}

} // namespace
} // namespace dxilc::test
