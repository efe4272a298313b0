#include "api/dxc_client.h"
#include "host/dxcapi/reflection_interfaces.h"

namespace dxilc::dxcapi {
namespace {

using namespace reflect;

template <class T>
Ref<T> reflectionOf(std::string_view source, WideText profile, OutputKind output = OutputKind::Reflection) {
  const Ref<IDxcBlob> blob = outputOf(*compile(utf8(source), {L"-T", profile}), output);
  const Buffer file{blob->GetBufferPointer(), blob->GetBufferSize()};
  return take<T>([&](T** out) {
    return create<IDxcUtils>(utilsClass)->CreateReflection(&file, T::id, reinterpret_cast<void**>(out));
  });
}

template <class Record, class View> Record recordOf(View* view) {
  Record record;
  EXPECT_EQ(view->GetDesc(&record), Status::Ok);
  return record;
}

TEST(Reflection, GivesTheLayoutOfConstants) {
  const auto shader = reflectionOf<ID3D12ShaderReflection>(R"(
    struct Light { float3 color; uint flags[2]; };
    cbuffer Scene { float unused; float3x2 basis; Light lights[3]; };
    float4 main(float2 uv : TEXCOORD3) : SV_Target { return lights[1].color.x * basis[0].x * uv.y; })",
                                                           L"ps_6_0");
  ID3D12ShaderReflectionConstantBuffer* scene = shader->GetConstantBufferByName("Scene");
  EXPECT_EQ(recordOf<BufferRecord>(scene).size, 192U);
  const std::tuple<const char*, u32, u32, u32> variables[] = {
      {"unused", 0, 4, 0}, {"basis", 16, 28, 2}, {"lights", 48, 132, 2}};
  for (const auto& [name, offset, size, flags] : variables) {
    const auto record = recordOf<VariableRecord>(shader->GetVariableByName(name));
    EXPECT_EQ(std::tie(record.offset, record.size, record.flags), std::tie(offset, size, flags)) << name;
  }
  const auto flags = recordOf<TypeRecord>(scene->GetVariableByIndex(2)->GetType()->GetMemberTypeByName("flags"));
  EXPECT_EQ(std::pair(flags.offset, flags.elements), std::pair(16U, 2U));
  VariableRecord none;
  EXPECT_EQ(shader->GetConstantBufferByIndex(1)->GetVariableByName("basis")->GetDesc(&none), Status::Failed);

  ParameterRecord input;
  ASSERT_EQ(shader->GetInputParameterDesc(0, &input), Status::Ok);
  EXPECT_STREQ(input.semantic, "TEXCOORD");
  EXPECT_EQ(std::tuple(input.semanticIndex, input.mask, input.accessMask), std::tuple(3U, u8{3}, u8{2}));
}

TEST(Reflection, TakesAStructThatIsNamedLikeAResourceForOne) {
  const auto shader = reflectionOf<ID3D12ShaderReflection>(R"(
    struct Texture2DHandle { uint index; };
    struct Material { Texture2DHandle albedo; float gloss; };
    cbuffer Scene { Material material; Texture2DHandle sky; };
    float main() : SV_Target { return material.gloss; })",
                                                           L"ps_6_0");
  ID3D12ShaderReflectionType* material = shader->GetVariableByName("material")->GetType();
  EXPECT_EQ(recordOf<TypeRecord>(material).members, 1U);
  EXPECT_EQ(recordOf<TypeRecord>(material->GetMemberTypeByName("gloss")).offset, 4U);
  EXPECT_EQ(recordOf<TypeRecord>(shader->GetVariableByName("sky")->GetType()).typeClass, TypeClass::Object);
}

TEST(Reflection, GivesBindingsAndThreads) {
  const auto shader = reflectionOf<ID3D12ShaderReflection>(R"(
    Texture2D<float2> maps[] : register(t4, space2);
    RWStructuredBuffer<float3> results;
    [numthreads(8, 4, 2)] void main(uint i : SV_GroupIndex) { results[i] = maps[1][uint2(i, 0)].xyx; })",
                                                           L"cs_6_6", OutputKind::Object);
  BindingRecord maps, results;
  ASSERT_EQ(shader->GetResourceBindingDesc(0, &maps), Status::Ok);
  ASSERT_EQ(shader->GetResourceBindingDescByName("results", &results), Status::Ok);
  EXPECT_EQ(std::tuple(maps.kind, maps.firstRegister, maps.space, maps.count),
            std::tuple(BindingKind::Texture, 4U, 2U, 0U));
  EXPECT_EQ(std::pair(results.kind, results.sampleCount), std::pair(BindingKind::StructuredUav, 12U));
  EXPECT_EQ(shader->GetResourceBindingDescByName("other", &results), Status::NotFound);
  u32 height = 0;
  EXPECT_EQ(shader->GetThreadGroupSize(nullptr, &height, nullptr), 64U);
  EXPECT_EQ(height, 4U);
}

TEST(Reflection, GivesEachFunctionOfALibraryItsOwnResources) {
  const auto library = reflectionOf<ID3D12LibraryReflection>(R"(
    RWBuffer<uint> first, second;
    [shader("raygeneration")] void b() { first[0] = 1; }
    [shader("raygeneration")] void a() { second[0] = 1; })",
                                                             L"lib_6_3");
  ASSERT_EQ(recordOf<LibraryRecord>(library.get()).functions, 2U);
  ID3D12FunctionReflection* function = library->GetFunctionByIndex(0);
  EXPECT_STREQ(recordOf<FunctionRecord>(function).name, "\1?a@@YAXXZ");
  BindingRecord binding;
  ASSERT_EQ(function->GetResourceBindingDesc(0, &binding), Status::Ok);
  EXPECT_STREQ(binding.name, "second");
  EXPECT_EQ(function->GetResourceBindingDesc(1, &binding), Status::InvalidArgument);
}

} // namespace
} // namespace dxilc::dxcapi
