#include "driver/fixture.h"
#include "dxil/reflect/json.h"
#include "dxil/reflect/json_writer.h"

#include <gtest/gtest.h>

namespace dxilc::driver {
namespace {

/// With no white space or quotes.
std::string compactJsonOf(const std::string& options, const std::string& source) {
  const Result result = compileText(options + " -Fre-json j", source);
  std::string json = result.succeeded ? result.reflectionJson : result.diagnostics;
  std::erase_if(json, [](char c) { return c == ' ' || c == '\n' || c == '"'; });
  return json;
}

void expectAllIn(const std::string& json, std::initializer_list<const char*> pieces) {
  for (const char* piece : pieces)
    EXPECT_PRED_FORMAT2(testing::IsSubstring, piece, json);
}

TEST(ReflectionJson, DescribesAShader) {
  expectAllIn(
      compactJsonOf("-T ps_6_0 -Qstrip_reflect", R"(
struct Light { float3 color; uint flags; };
cbuffer Scene : register(b1, space2) { row_major float3x4 view; Light lights[2]; };
Texture2D<float2> maps[] : register(t3);
SamplerComparisonState shadow;
StructuredBuffer<Light> more : register(t0);
float4 main(float4 p : SV_Position, nointerpolation uint2 i : INDEX1) : SV_Target {
  return WaveActiveSum(lights[1].color.x) + maps[i.y].SampleCmpLevelZero(shadow, 0, 0) + more[0].flags;
})"),
      {"{stage:pixel,shaderModel:6.0,features:[waveOps],bindings:[{name:Scene,class:cbuffer,kind:CBuffer,space:2,"
       "register:1,count:1,size:80,variables:[{name:view,offset:0,size:48,used:false,type:{name:float3x4,"
       "class:rowMajorMatrix,rows:3,columns:4}},{name:lights,offset:48,size:32,used:true,type:{name:Light,class:struct,"
       "elements:2,members:[{name:color,offset:0,type:{name:float3,class:vector,rows:1,columns:3}},{name:flags,"
       "offset:12,type:{name:uint,",
       "{name:shadow,class:sampler,kind:SamplerState,space:0,register:0,count:1,comparison:true}",
       "{name:maps,class:srv,kind:Texture2D,space:0,register:3,count:null,componentType:float32,components:2}",
       "kind:StructuredBuffer,space:0,register:0,count:1,stride:16,element:{name:Light,",
       "{semantic:INDEX,indices:[1],systemValue:false,componentType:uint32,interpolation:constant,register:1,mask:3,"
       "usedMask:2,stream:0}],outputs:[{semantic:SV_Target,"});
}

TEST(ReflectionJson, MarksOnlyTheArraysThatAreIndexed) {
  expectAllIn(compactJsonOf("-T ps_6_0", R"(
cbuffer C { float4 before[2], indexed[4], fixed[2]; row_major float4x4 rows; float4x4 after; };
float4 main(int i : I) : SV_Target { return indexed[i - 1] + fixed[1] + rows[i]; })"),
              {"before,offset:0,size:32,used:false", "indexed,offset:32,size:64,used:true",
               "fixed,offset:96,size:32,used:true", "rows,offset:128,size:64,used:true",
               "after,offset:192,size:64,used:false"});
}

TEST(ReflectionJson, DescribesALibrary) {
  expectAllIn(compactJsonOf("-T lib_6_8", R"(
RWBuffer<int> first : register(u0), second;
struct [raypayload] Payload { float2 uv : read(caller) : write(miss); };
[shader("miss")] void miss(inout Payload p) { p.uv = first[0]; }
[shader("compute")] [numthreads(8, 4, 1)] [WaveSize(16, 64)] void clear() { second[0] = 0; }
export double half_of(double x) { return x * 0.5; })"),
              {"{name:second,class:uav,kind:TypedBuffer,space:null,register:null,count:1,",
               "{name:miss,stage:miss,payloadSize:8,",
               "{name:clear,stage:compute,threads:[8,4,1],waveSize:{min:16,max:64,preferred:null},",
               "{name:half_of,symbol:\\u0001?half_of@@YANN@Z,stage:library,features:[doubles],bindings:[]}",
               "{name:clear,symbol:clear,stage:compute,features:[],bindings:[1]}"});
}

TEST(ReflectionJson, IsTheSameFromEveryProduct) {
  const Result result = compileText("-T cs_6_0 -Zs -Fre r -Fre-json j", kernel);
  EXPECT_EQ(reflect::toJson(result.container), result.reflectionJson);
  const std::string withoutCode =
      result.reflectionJson.substr(0, result.reflectionJson.find(",\n  \"statistics")) + "\n}\n";
  for (const std::vector<u8>& file : {result.reflection, result.pdb, compileText("-T cs_6_0 -Zi", kernel).pdb})
    EXPECT_EQ(reflect::toJson(file), withoutCode);
  EXPECT_EQ(compileText("-dumpbin -Fre-json j", textOf(result.pdb)).reflectionJson, withoutCode);
}

TEST(Statistics, CountWhatTheCodeCosts) {
  // At the add that steps the loop, these are live: id, a, b, the sum and the counter. The count is the wave's.
  const std::string source = R"(
RWBuffer<float> data;
uint count;
[numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID) {
  const float a = data[id], b = data[id + 8];
  float sum = 0;
  uint i = 0;
  do sum = mad(sum, a, b); while (++i < count);
  data[id] = sum;
})";
  const std::string counts = ": 19 instructions, 4 memory operations, 0 local bytes, 5 peak live values\n";
  const Result result = compileText("-T cs_6_0 -stats", source);
  EXPECT_EQ(result.report, "a.hlsl: main" + counts);
  EXPECT_EQ(compileText("-dumpbin -stats", textOf(result.container)).report, "a.hlsl" + counts);
  expectAllIn(compactJsonOf("-T cs_6_0", source),
              {"statistics:{instructions:19,memoryOperations:4,localBytes:0,peakLiveValues:5}"});
  expectAllIn(
      compactJsonOf("-T ps_6_0", "float main(uint i : I) : SV_Target { float v[6]; v[i] = 1; return v[i / 2]; }"),
      {"memoryOperations:2,localBytes:24,"});
  EXPECT_EQ(compileText("-dumpbin -stats", textOf(compileText("-T cs_6_0 -Zs", kernel).pdb)).diagnostics,
            "error: -stats needs a DXIL program, which 'a.hlsl' does not hold\n");
}

TEST(ReflectionJson, KeepsAnyNameAString) {
  reflect::JsonWriter json;
  json.object({}, [&] { json.text("name", "a\"b\\c\n\xC3\xA9\xFF"); });
  EXPECT_EQ(json.finish(), "{\n  \"name\": \"a\\\"b\\\\c\\u000a\xC3\xA9\"\n}\n");
}

} // namespace
} // namespace dxilc::driver
