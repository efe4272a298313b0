#include "lower/snippet.h"

namespace dxilc::test {
namespace {

TEST(ControlFlow, SwitchFallsThroughInTheSourcesOrder) {
  expectOutput(R"(
    int trace(int x) {
      int t = 0;
      switch (x) {
      case 0: t = t * 10 + 1;
      case 1: t = t * 10 + 2; break;
      case 2: return -1;
      default: t = t * 10 + 3;
      case 4: case 5: t = t * 10 + 4; if (x == 5) break;
      case 6: t = t * 10 + 5;
      }
      return t;
    })",
               "for (int i = 0; i < N(7); ++i) put(trace(i)); put(trace(0)); put(trace(9));",
               {12, 2, -1, 345, 45, 4, 5, 12, 345});
}

TEST(ControlFlow, AVariableOutlivesItsCase) {
  expectOutput("", R"(
    for (int i = 0; i < N(3); ++i)
      switch (i) {
      case 0: int a, b; a = 1; b = 2;
      case 1: if (i == 1) { a = 3; b = 4; } put(a * 10 + b); continue;
      default: a = 7; put(a);
      })",
               {12, 34, 7});
}

TEST(ControlFlow, BreakContinueAndReturnLeaveTheRightRegion) {
  expectOutput(R"(
    int search(int limit) {
      for (int i = 0;; ++i) {
        int j = 0;
        do {
          if (++j == 2) continue;
          switch (j) { case 3: break; default: if (i * j > limit) return i * 10 + j; }
        } while (j < 4);
        if (i == 5) break;
      }
      return -1;
    })",
               "put(search(N(3))); put(search(N(9))); put(search(N(30)));", {14, 34, -1});
}

TEST(ControlFlow, AnUnrollCountEndsTheLoop) {
  expectOutput("", R"(
    int sum = 0;
    [unroll(3)] for (int i = 1; i < N(10); ++i) sum += i;
    put(sum);
    [unroll(8)] for (int j = 0; j < N(2); ++j) sum += 100;
    put(sum);)",
               {6, 206});
}

constexpr std::string_view countedTest = "static int calls; bool test(int x) { ++calls; return x != 0; }";
constexpr std::string_view logicalExpressions = R"(
    if (test(N(0)) && test(N(1))) put(-1); else put(calls);
    if (!(test(N(1)) || test(N(1))) || test(N(0))) put(-1); else put(calls);
    bool b = test(N(1)) && (test(N(0)) || test(N(2)));
    put(b * 100 + calls);
    put(test(N(1)) ? test(N(1)) : test(N(0)));
    put(calls);)";

TEST(ControlFlow, LogicalOperatorsShortCircuitFrom2021) {
  expectOutput(countedTest, logicalExpressions, {1, 3, 106, 1, 8});
}

TEST(ControlFlow, LogicalOperatorsEvaluateEverythingBefore2021) {
  expectOutput(countedTest, logicalExpressions, {2, 5, 108, 1, 11}, "-T cs_6_0 -HV 2018");
}

TEST(ControlFlow, StaticsStartInOrderAndLocalOnesWhenReached) {
  expectOutput(R"(
    static int counter = N(5);
    int next() { return counter++; }
    static const int first = next();
    static const int unnamed = next();
    int remembered(int x) { static int kept = x * 2 + next(); static int calls; return kept * 10 + ++calls; })",
               "put(first); put(counter); for (int i = 1; i < N(3); ++i) put(remembered(i)); put(remembered(9));",
               {5, 7, 91, 92, 93});
}

TEST(Calls, CopyInAndCopyOut) {
  expectOutput(R"(
    static int shared_;
    struct Pair { int a; int b[2]; };
    void both(inout int x, inout int y) { x += 1; y += 10; }
    void touch(inout int x) { x = 1; put(shared_); shared_ = 50; }
    void swapInto(Pair from, inout Pair to) { to.b[0] = from.b[1]; to.b[1] = from.b[0]; }
    int firstAfter(int ignored, int values[2]) { return values[0]; }
    int overwrite(int values[2]) { values[N(0)] = 9; return values[0]; })",
               R"(
    int v = N(1);
    both(v, v); put(v);
    shared_ = N(3); touch(shared_); put(shared_);
    Pair p = {0, N(4), N(5)};
    swapInto(p, p); put(p.b[0] * 10 + p.b[1]);
    put(firstAfter(p.b[0] = 8, p.b));
    put(overwrite(p.b) * 10 + p.b[0]);)",
               {11, 3, 1, 54, 5, 98});
}

TEST(Calls, StructsAreEvaluatedFromLeftToRightBeforeNumbers) {
  const std::string declarations =
      "struct S { uint v; }; static uint n; uint number() { return ++n; } S record() { S s = {++n}; return s; }"
      "uint digits(uint a, S b, uint c, S d) { return a * 1000 + b.v * 100 + c * 10 + d.v; }";
  EXPECT_EQ(evaluate("put(digits(number(), record(), number(), record()));", {.declarations = declarations}),
            (Uints{4132}));
}

TEST(Calls, ValuesAreEvaluatedFromRightToLeftAfterTheRest) {
  expectOutput(R"(
    static int n, list[5];
    int next() { return ++n; }
    struct Digits { int first; int join(int a, int b) { return first * 100 + a * 10 + b; } };
    Digits make() { Digits d = {next()}; return d; }
    void mixed(int a, inout int x, int b, out int y) { x += a; y = b; })",
               R"(
    put(make().join(next(), next()));
    n = 0; mixed(next(), list[next()], next(), list[next()]); put(list[1]); put(list[2]);
    n = 0; putAll(int2(next(), next()));)",
               {132, 4, 3, 1, 2});
}

TEST(Calls, OutArgumentsAreLocatedOnceAndConverted) {
  expectOutput(R"(
    void halve(inout float x) { x /= 2; }
    void two(out int2 v) { v = int2(N(1), N(2)); }
    void bump(inout int x) { ++x; })",
               R"(
    int list[3] = {N(7), N(9), N(11)};
    int at = 0;
    halve(list[at++]); put(list[0]); put(at);
    int4 v = 0;
    two(v.wy); put(v.y * 10 + v.w);
    int2x2 m = 0;
    two(m[N(1)]); bump(m._m10); bump(m[N(1)][N(1)]); put(m._m10 * 10 + m._m11);
    bump(++at); put(at);)",
               {3, 1, 21, 23, 3});
}

TEST(Calls, AConvertedArgumentIsCopiedBackInItsTurn) {
  expectOutput("void f(out int a, inout uint b) { a = 0; } void g(inout uint b, out int a) { a = 0; }",
               "uint v = N(1); f(v, v); put(v); g(v, v); put(v);", {1, 0});
}

TEST(Calls, MethodsWorkOnTheirObjectWhereverItIs) {
  expectOutput(R"(
    struct Base { int n; void add(int x) { n += x; } };
    struct Counter : Base { int steps[2]; int next() { add(steps[n & 1]); return n; } };
    groupshared Counter group[2];
    Counter make() { Counter c = {N(1), 10, 20}; return c; })",
               R"(
    Counter c = make();
    c.next(); put(c.n);
    put(make().next());
    group[N(1)] = c; group[1].next(); put(group[N(1)].n); put(c.n);)",
               {21, 21, 41, 21});
}

TEST(Calls, ArraysAreReturnedFromAnyExit) {
  expectOutput(R"(
    struct List { int items[3]; };
    static const List fixed = {7, 8, 9};
    List pick(int which) { if (which == 0) return fixed; List made = {which, which + 1, which + 2}; return made; })",
               R"(
    put(pick(N(0)).items[N(2)]); put(pick(N(3)).items[N(1)]);
    List list = pick(N(3)), kept = list;
    list.items[1] = 0;
    put(kept.items[N(1)]);)",
               {9, 4, 4});
}

} // namespace
} // namespace dxilc::test
