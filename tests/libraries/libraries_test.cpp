#include "support/hlsl.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

namespace dxilc::test {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;
using Names = std::vector<std::string>;

std::string libraryOf(const std::string& source, const std::string& flags = {}) {
  return listingOf(source, "-T lib_6_8 -disable-payload-qualifiers " + flags);
}

/// The symbols of the functions that are defined, sorted, and without the mark of a mangled name.
Names functionsOf(const std::string& source, const std::string& flags = {}) {
  Names names;
  std::istringstream lines(libraryOf(source, flags));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("define "))
      continue;
    const size_t mark = line.find('@') + 1, start = line[mark] == '"' ? mark + 4 : mark;
    names.push_back(line.substr(start, line.find_first_of("\"(", start) - start));
  }
  std::ranges::sort(names);
  return names;
}

/// Expects the pieces in this order.
void expectInOrder(const std::string& text, std::initializer_list<std::string_view> pieces) {
  size_t position = 0;
  for (const std::string_view piece : pieces) {
    position = text.find(piece, position);
    ASSERT_NE(position, std::string::npos) << "missing: " << piece << '\n' << text;
    position += piece.size();
  }
}

TEST(Libraries, ListExportsWhereTheyAreDefinedOrFirstCalled) {
  expectInOrder(libraryOf("export int a(); export int b(); export int c() { return a(); }"
                          "export int d() { return 4; } export int b() { return 2; } export int a() { return 1; }"),
                {"define i32 @\"\\01?c@", "define i32 @\"\\01?a@", "define i32 @\"\\01?d@", "define i32 @\"\\01?b@"});
}

TEST(Libraries, RefuseToKeepAResourceThatALoopIsGivenAgain) {
  const auto errorsOf = [](const std::string& body) {
    return diagnosticsOf("Buffer<int> get(int i); int f(Buffer<int> a, Buffer<int> b, int n) { int sum = 0;"
                         "Buffer<int> last = a; for (int i = 0; i < n; ++i) { " +
                             body + " } return sum; }",
                         "-T lib_6_x");
  };
  EXPECT_EQ(errorsOf("sum += get(i)[0] + last[0]; last = b;"), "");
  EXPECT_PRED_FORMAT2(IsSubstring,
                      "a resource that another library gives anew in each iteration of a loop cannot be kept in an "
                      "array, chosen among others or used after the iteration",
                      errorsOf("Buffer<int> next = get(i); sum += last[0]; last = next;"));
}

TEST(Libraries, MangleNames) {
  const std::string types = "namespace n { struct S { int i; }; } class C { int i; }; enum E { A };"
                            "template<class T, int N> struct P { T t; };";
  const std::pair<const char*, const char*> cases[] = {
      {"export void f() {}", "?f@@YAXXZ"},
      {"export bool f(int a, uint b, float c, double d, half e, bool g) { return 1; }", "?f@@YA_NHIMN$halff@_N@Z"},
      {"export void f(min16int a, uint64_t b, min16int c) {}", "?f@@YAX$min16i@_K0@Z"},
      {"export float3 f(float3 a, float3 b, inout float3 c, out float3 d) { d = a; return a; }",
       "?f@@YA?AV?$vector@M$02@@V1@0AIAV1@1@Z"},
      {"export void f(int2x3 a, row_major int2x3 b) {}", "?f@@YAXV?$matrix@H$01$02@@0@Z"},
      {"export E f(C a, const C b, inout C c) { return A; }", "?f@@YA?AW4E@@VC@@V2@V2@@Z"},
      {"export void f(float a[2][17], inout int b[1], const int c[1]) {}", "?f@@YAXY11BB@MY00$$CAHY00$$CBH@Z"},
      {"namespace n { export void f(S s) {} }", "?f@n@@YAXUS@1@@Z"},
      {"export void f(P<n::S, -3> a, P<int, 0> b) {}", "?f@@YAXU?$P@US@n@@$0?2@@U?$P@H$0A@@@@Z"},
      {"export void f(inout RayQuery<1> q) {}", "?f@@YAXV?$RayQuery@$00$0A@@@@Z"},
  };
  for (const auto& [source, symbol] : cases)
    EXPECT_EQ(functionsOf(types + source), Names{symbol}) << source;
  expectInOrder(libraryOf("namespace n { RWBuffer<float> u[4]; } export float f(int i) { return n::u[i][0]; }"),
                {"?u@n@@3PAV?$RWBuffer@M@@A\" = external constant"});
}

TEST(Libraries, ChooseExports) {
  const std::string source = R"(
    int plain() { return 1; }
    static int hidden() { return 2; }
    inline int expanded() { return 3; }
    export int offered() { return plain() + hidden() + expanded(); }
    [shader("raygeneration")] void rays() {}
    [shader("compute")] [numthreads(1, 1, 1)] void threads() {})";
  EXPECT_EQ(functionsOf(source), (Names{"?offered@@YAHXZ", "?rays@@YAXXZ", "threads"}));
  EXPECT_EQ(functionsOf(source, "-default-linkage external"),
            (Names{"?offered@@YAHXZ", "?plain@@YAHXZ", "?rays@@YAXXZ", "threads"}));
  EXPECT_EQ(functionsOf("struct S { int i; int inside() { return i; } int f(); static int g(); };"
                        "int S::f() { return inside(); } int S::g() { return 1; }",
                        "-default-linkage external"),
            (Names{"?f@S@@QAAHXZ", "?g@S@@SAHXZ"}));
  EXPECT_EQ(functionsOf(source, "-export-shaders-only"), (Names{"?rays@@YAXXZ", "threads"}));
  EXPECT_EQ(functionsOf(source, "-exports a,b=plain;c=rays"), (Names{"?a@@YAHXZ", "?b@@YAHXZ", "?c@@YAXXZ"}));
  EXPECT_EQ(functionsOf(source, "-exports \\01?offered@@YAHXZ"), Names{"?offered@@YAHXZ"});
  EXPECT_PRED_FORMAT2(IsSubstring, "names 'hidden'", diagnosticsOf(source, "-T lib_6_3 -exports hidden"));
  EXPECT_PRED_FORMAT2(IsSubstring, "another function",
                      diagnosticsOf(source, "-T lib_6_3 -exports plain=offered;plain"));
}

TEST(Libraries, PassArguments) {
  const std::string listing = libraryOf(R"(
    struct S { bool b; float2x3 m; };
    S other(bool2 a, inout bool b, S c, out float3 d, int e[2]);
    float2x3 matrixOf(float2x3 m);
    export float f(S s) { bool b = true; float3 d; int e[2] = {1, 2}; return matrixOf(other(b, b, s, d, e).m)[0][1] + d.y; })");
  expectInOrder(listing, {"%struct.S = type { i32, %class.matrix.float.2.3 }", "type { [2 x <3 x float>] }"});
  expectInOrder(listing, {"declare void @\"\\01?other", "(%struct.S*", "<2 x i1>, i32*", "%struct.S*", "<3 x float>*",
                          "[2 x i32]*"});
  expectInOrder(listing, {"declare %class.matrix.float.2.3 @", "(%class.matrix.float.2.3)"});
}

TEST(Libraries, UpdateAScalarInPlace) {
  expectInOrder(libraryOf("export float f(inout float x) { return x++; }"),
                {"load float, float* %0", "fadd", "float* %0"});
}

TEST(Libraries, KeepMatricesInRowsAsValuesAndInTheirOwnOrderInMemory) {
  expectInOrder(libraryOf("export float f(column_major float2x3 m) { return m[0][1]; }"),
                {"i32 0, i32 0, i32 0, i32 1\n"});
  expectInOrder(libraryOf("export void f(inout column_major float2x3 m) { m[0][1] = 1; }"),
                {"i32 0, i32 0, i32 0, i32 2\n"});
  expectInOrder(libraryOf("export void f(inout row_major float2x3 m) { m[1][0] = 1; }"),
                {"i32 0, i32 0, i32 1, i32 0\n"});
}

TEST(Libraries, CallNoinlineFunctionsThatOnlyTakeNumbers) {
  const std::string source = R"(
    Buffer<float> b;
    [noinline] float kept(float x) { return x * x; }
    [noinline] float expanded(Buffer<float> from) { return from[0]; }
    export float f() { return kept(expanded(b)); })";
  EXPECT_EQ(functionsOf(source), (Names{"?f@@YAMXZ", "?kept@@YAMM@Z"}));
  expectInOrder(libraryOf(source), {"define internal float", "noinline"});
}

TEST(Libraries, ShareStaticVariables) {
  const std::string source = R"(
    float first; RWBuffer<float> output; void outside();
    static float counted = 3, computed = first, alone = 5;
    export void count() { ++counted; ++computed; }
    [shader("raygeneration")] void rays() { outside(); output[0] = counted + computed + ++alone; })";
  const std::string listing = libraryOf(source);
  expectInOrder(listing, {"@counted = internal unnamed_addr global float 3.0"});
  for (const std::string_view function : {"?count@@YAXXZ\"() ", "?rays@@YAXXZ\"() "})
    expectInOrder(listing, {function, "i32* @initialized", "br i1", "cbufferLoadLegacy", "float* @computed", "\n}"});
  expectInOrder(listing, {"call void @\"\\01?outside", "load float, float* @counted"});
  EXPECT_PRED_FORMAT2(IsNotSubstring, "@alone", listing);
}

TEST(Libraries, ShareAPatchConstantFunction) {
  const std::string hull = R"([shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")]
                              [outputcontrolpoints(1)] [patchconstantfunc("p")] )";
  EXPECT_EQ(functionsOf("void p(out float f[2] : SV_TessFactor) { f[0] = f[1] = 1; }" + hull + "void a() {}" + hull +
                        "void b() {}"),
            (Names{"?p@@YAXY01$$CAM@Z", "a", "b"}));
}

TEST(Libraries, DeclareSubobjects) {
  expectInOrder(libraryOf(R"hlsl(
    LocalRootSignature local = {"CBV(b0)"};
    SubobjectToExportsAssociation link = {"local", "a;;b"};
    RaytracingShaderConfig sizes = {16, 8};
    TriangleHitGroup triangles = {"", "closest"};
    ProceduralPrimitiveHitGroup boxes = {"any", "closest", "intersect"};)hlsl"),
                {"LocalRootSignature local", R"(link = { "local", { "a", "b" })",
                 "MaxPayloadSizeInBytes = 16, MaxAttributeSizeInBytes = 8", "HitGroupType = Triangle",
                 R"(Closesthit = "closest")", "HitGroupType = ProceduralPrimitive", R"(Intersection = "intersect")"});
}

const std::string rayPrelude = R"(
  RaytracingAccelerationStructure scene; RWBuffer<float> output;
  struct Payload { float3 color; bool hit; double distance; };
  struct Attributes { float2 at; };
)";

TEST(RayTracing, CopiesThePayloadAroundATrace) {
  expectInOrder(libraryOf(rayPrelude + R"([shader("raygeneration")] void f() {
                  Payload p = {1, 2, 3, true, 4};
                  TraceRay(scene, 1, 2, 3, 4, 5, (RayDesc)0, p);
                  output[0] = p.color.z; })"),
                {"%struct.Payload = type { <3 x float>, i32, double }", "alloca %struct.Payload",
                 "store <3 x float> <float 1.0", "store i32 1,", "store double 4.0", "@dx.op.traceRay.struct.Payload(",
                 "i32 1, i32 2, i32 3, i32 4, i32 5,", "load <3 x float>", "extractelement", "i32 2\n", "Store"});
}

TEST(RayTracing, WritesThePayloadBeforeACalleeEndsTheShader) {
  const std::string listing = libraryOf(rayPrelude + R"(
    void reject(inout Payload p) { p.distance = 7; IgnoreHit(); }
    [shader("anyhit")] void f(inout Payload p, Attributes a) { reject(p); p.distance = 8; })");
  expectInOrder(listing,
                {"store double 7.0", "@dx.op.ignoreHit", "unreachable", "i32 8, i32 9, i32 6, i32 24, i32 7, i32 8"});
  EXPECT_PRED_FORMAT2(IsNotSubstring, "double 8.0", listing);
}

TEST(RayTracing, PassesAttributesAndParameters) {
  expectInOrder(libraryOf(rayPrelude + R"(
    [shader("intersection")] void f() { Attributes a = {1, 2}; output[0] = ReportHit(3, 4, a); }
    [shader("callable")] void g(inout Attributes a) { CallShader(9, a); })"),
                {"store <2 x float> <float 1.0", "call i1 @dx.op.reportHit.struct.Attributes(i32 158, float 3.0",
                 "?g@@YAXUAttributes@@@Z", "@dx.op.callShader.struct.Attributes(i32 159, i32 9", "store <2 x float>"});
  expectInOrder(libraryOf(rayPrelude + R"([shader("raygeneration")] void f() {
                  Payload p = (Payload)0; Attributes a;
                  dx::HitObject hit = dx::HitObject::TraceRay(scene, 0, 0, 0, 0, 0, (RayDesc)0, p);
                  dx::HitObject::Invoke(hit, p);
                  hit.GetAttributes(a);
                  output[0] = a.at.y; })",
                          "-T lib_6_9"),
                {"hitObject_TraceRay.struct.Payload", "hitObject_Invoke.struct.Payload",
                 "hitObject_Attributes.struct.Attributes", "load <2 x float>"});
}

TEST(RayTracing, RecordsPayloadQualifiers) {
  const std::string source = R"(
    struct Empty {};
    struct [raypayload] Payload : Empty { float a : read(caller) : write(miss); };
    [shader("miss")] void f(inout Payload p) { p.a = 1; })";
  expectInOrder(listingOf(source, "-T lib_6_7"),
                {"%struct.Payload = type { float }", "!dx.dxrPayloadAnnotations", "!{i32 0, i32 513}"});
  EXPECT_PRED_FORMAT2(IsNotSubstring, "PayloadAnnotations", libraryOf(source));
}

TEST(WorkGraphs, DescribeAndAccessRecords) {
  const std::string listing = libraryOf(R"(
    struct Record { bool b; uint2 grid : SV_DispatchGrid; };
    [shader("node")] [NodeMaxDispatchGrid(4, 5, 6)] [numthreads(2, 1, 1)] [NodeID("named", 3)]
    void f(DispatchNodeInputRecord<Record> input, uint thread : SV_GroupIndex, [MaxRecords(7)] EmptyNodeOutput empty,
           [MaxRecordsSharedWith(empty)] [UnboundedSparseNodes] NodeOutputArray<Record> many) {
      GroupNodeOutputRecords<Record> records = many[9].GetGroupNodeOutputRecords(2);
      records[thread].grid.y = input.Get().grid.x;
      records.OutputComplete();
      empty.ThreadIncrementOutputCount(1);
    })");
  expectInOrder(listing, {"%struct.Record = type { i32, [2 x i32] }", "{ i32 97, i32 12 }", "{ i32 10, i32 0 }",
                          "{ i32 22, i32 12 }", "indexNodeHandle", "i32 9)", "{ i32 6, i32 12 }", "i32 2, i1 false)",
                          "{ i32 70, i32 12 }", "i32 0, i32 1, i32 0\n", "load i32", "i32 0, i32 1, i32 1\n",
                          "store i32", "outputComplete", "incrementOutputCount", "i32 1, i1 true)"});
  for (const char* metadata : {R"(!{!"named", i32 3})", "!{i32 4, i32 5, i32 6}", "!{i32 4, i32 5, i32 2}",
                               "i32 3, i32 7, i32 0, !", "i32 5, i32 -1, i32 4, i32 0, i32 6, i1 true"})
    EXPECT_PRED_FORMAT2(IsSubstring, metadata, listing);
}

TEST(Libraries, MarkHitAttributesAsInput) {
  const std::string listing = libraryOf(R"(struct S { int i; }; [shader("anyhit")] void f(inout S p, S a) {})");
  expectInOrder(listing, {"(%struct.S* noalias, %struct.S*)", "= !{i32 2, !", "= !{i32 0, !"});
}

TEST(Libraries, WarnOfPayloadAccess) {
  const auto check = [](const std::string& body, const std::string& flags = {}) {
    return diagnosticsOf("struct [raypayload] P { int2 given : read(miss) : write(caller);"
                         "  int made : read(caller) : write(miss); };"
                         "void fill(inout P p) { p.made = 1; } void set(out int i) { i = 1; }\n"
                         "void spoil(inout P p) { p.given = 1; }\n"
                         "[shader(\"miss\")] void f(inout P p) {" +
                             body + "}",
                         "-T lib_6_8 " + flags);
  };
  for (const char* body :
       {"p.made = p.given.x;", "p.made = 1; int i = p.made;", "fill(p); int i = p.made;",
        "set(p.made); int i = p.made;", "p.made = 1; if (false) p.given = 1;", "p.made = 1; return; p.given = 1;"})
    EXPECT_EQ(check(body), "") << body;
  expectInOrder(check("\nint i = p.made; p.made = i;"), {"test.hlsl:4:", "warning", "'made'", "read(miss)"});
  expectInOrder(check("p.given = 1;\np.given.y++;"), {"test.hlsl:4:", "warning", "'given'", "write(miss)"});
  expectInOrder(check("spoil(p);"), {"test.hlsl:2:", "write is lost", "-Wpayload-access-shader"});
  for (const char* flag :
       {"-Wno-payload-access-shader", "-Wno-payload-access-qualifier", "-disable-payload-qualifiers"})
    EXPECT_EQ(check("spoil(p);", flag), "") << flag;
}

TEST(Libraries, ReportFaultsWhereTheyAre) {
  const std::string prelude =
      "struct S { uint a; }; struct Empty {}; Texture2D t; RaytracingAccelerationStructure scene;"
      "struct [raypayload] P { int a : read(miss, anyhit) : write(caller); };\n"
      "#define NODE(launch) [shader(\"node\")] [NodeLaunch(#launch)] [numthreads(1, 1, 1)]\n";
  // Each fault is after the line break.
  const std::pair<const char*, const char*> cases[] = {
      {"export void f(\nTexture2D a) {}", "is or holds an object"},
      {"void g(int a[2][2]); export void f(int a[2][2]) {\ng(a); }", "an array of arrays"},
      {"\nstatic Texture2D s = t; export float4 f() { return s.Load(0); }", "only if it is 'const'"},
      {"[shader(\"miss\")]\nint f(inout P p) { return 0; }", "must return 'void'"},
      {"[shader(\"closesthit\")]\nvoid f(inout P p) {}", "two parameters"},
      {"[shader(\"miss\")] void f(\nP p) {}", "an 'inout' parameter"},
      {"[shader(\"anyhit\")] void f(inout P p,\nfloat2 a) {}", "must be a struct"},
      {"[shader(\"callable\")]\nvoid f(inout Empty e) {}", "empty struct"},
      {"[shader(\"miss\")] void f(\ninout S s) {}", "[raypayload]"},
      {"[shader(\"raygeneration\")] void f() {\nS s = {1};\nTraceRay(scene, 0, 0, 0, 0, 0, (RayDesc)0, s); }",
       "[raypayload]"},
      {"void g(inout P p) {\nS s = {1};\nTraceRay(scene, 0, 0, 0, 0, 0, (RayDesc)0, s); }"
       "[shader(\"miss\")] void f(inout P p) { g(p); }",
       "[raypayload]"},

      {"[shader(\"miss\")] void f(inout P p) {\nIgnoreHit(); }", "IgnoreHit"},
      {"ProceduralPrimitiveHitGroup g = {\"a\", \"b\",\n\"\"};", "cannot be empty"},
      {"NODE(broadcasting)\nvoid f() {}", "either [NodeDispatchGrid]"},
      {"NODE(broadcasting)\n[NodeDispatchGrid(1, 0, 1)] void f() {}", "groups a side"},
      {"NODE(broadcasting) [NodeMaxDispatchGrid(1, 1, 1)]\nvoid f(DispatchNodeInputRecord<S> i) {}", "SV_DispatchGrid"},
      {"NODE(thread)\n[NodeDispatchGrid(1, 1, 1)] void f() {}", "no dispatch grid"},
      {"NODE(thread) void f(\nGroupNodeInputRecords<S> i) {}", "cannot take"},
      {"NODE(thread) void f(ThreadNodeInputRecord<S> i,\nThreadNodeInputRecord<S> j) {}", "only one input"},
      {"NODE(coalescing) void f(\nuint3 i : SV_GroupID) {}", "no input 'SV_GroupID'"},
      {"NODE(thread) void f(\n[NodeArraySize(2)] NodeOutput<S> o) {}", "arrays of outputs"},
      {"NODE(thread) void f(\n[MaxRecordsSharedWith(o)] NodeOutput<S> o) {}", "another output"},
      {"struct G {\nint3 g : SV_DispatchGrid; }; NODE(thread) void f(NodeOutput<G> o) {}", "up to three"},
  };
  for (const auto& [source, message] : cases) {
    const std::string diagnostics = diagnosticsOf(prelude + source, "-T lib_6_8");
    EXPECT_TRUE(diagnostics.starts_with("test.hlsl:4:")) << source << '\n' << diagnostics;
    EXPECT_PRED_FORMAT2(IsSubstring, message, diagnostics) << source;
  }
}

} // namespace
} // namespace dxilc::test
