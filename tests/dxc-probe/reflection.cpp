// Questions on reflection. The counts of instructions and the creator's name are each compiler's own.

#include "dxc-probe/questions.h"

#include "host/dxcapi/reflection_interfaces.h"

namespace dxilc::probe {
namespace {

using namespace reflect;

constexpr std::string_view sceneShader = R"hlsl(
struct Light { float3 color; uint flags[2]; bool isOn; };
float loose;
cbuffer Scene : register(b2, space1) { float unused; row_major float3x2 basis; Light lights[3]; min16float fade; };
Texture2DMS<float2, 4> maps[] : register(t4, space2);
Texture2D<float> depths;
SamplerComparisonState comparing;
AppendStructuredBuffer<Light> lit;
RWByteAddressBuffer bytes;
float4 main(float2 uv : TEXCOORD3, float4 at : SV_Position, uint index : SV_SampleIndex,
            out float depth : SV_Depth) : SV_Target1 {
  lit.Append(lights[index]);
  bytes.Store(0, index);
  depth = loose + depths.SampleCmp(comparing, uv, 0);
  return maps[1].Load(0, 0).x * basis[0].x * fade;
})hlsl";

constexpr std::string_view libraryShader = R"hlsl(
cbuffer Constants { uint value; };
RWBuffer<uint> first, second;
[shader("raygeneration")] void b() { first[0] = value; }
[shader("compute")] [numthreads(2, 3, 4)] void a() { second[0] = WaveGetLaneIndex(); })hlsl";

template <class T> Given<T> reflectionOf(const Library& library, std::string_view bytes) {
  const Buffer file = bufferOf(bytes);
  return take<T>(library.utils(), &IDxcUtils::CreateReflection, &file);
}

template <class Record, class View> Record recordOf(View* view) {
  Record record;
  if (!succeeded(view->GetDesc(&record)))
    throw std::runtime_error("a view has no description");
  return record;
}

std::string describeType(ID3D12ShaderReflectionType* type) {
  const auto record = recordOf<TypeRecord>(type);
  std::string text = fmt::format("{} of class {}, scalar {}, {}x{}, {} elements, at {}", record.name,
                                 static_cast<u32>(record.typeClass), record.scalarType, record.rows, record.columns,
                                 record.elements, record.offset);
  for (u32 index = 0; index < record.members; ++index)
    text +=
        fmt::format("\n    {}: {}", type->GetMemberTypeName(index), describeType(type->GetMemberTypeByIndex(index)));
  return text;
}

void sayBuffer(ID3D12ShaderReflectionConstantBuffer* buffer) {
  const auto record = recordOf<BufferRecord>(buffer);
  say(fmt::format("the buffer {}", record.name),
      fmt::format("kind {}, {} bytes, flags {}", static_cast<u32>(record.kind), record.size, record.flags));
  for (u32 index = 0; index < record.variables; ++index) {
    ID3D12ShaderReflectionVariable* view = buffer->GetVariableByIndex(index);
    const auto variable = recordOf<VariableRecord>(view);
    say(fmt::format("  {}", variable.name),
        fmt::format("{} bytes at {}, flags {}, texture {}, sampler {}, {}", variable.size, variable.offset,
                    variable.flags, variable.startTexture, variable.startSampler, describeType(view->GetType())));
  }
}

/// Takes a shader or a function, and its record.
template <class View, class Record> void sayResources(View& view, const Record& record) {
  for (u32 index = 0; index < record.buffers; ++index)
    sayBuffer(view.GetConstantBufferByIndex(index));
  for (u32 index = 0; index < record.bindings; ++index) {
    BindingRecord binding;
    view.GetResourceBindingDesc(index, &binding);
    say(fmt::format("the binding {}", binding.name),
        fmt::format("kind {}, {} from {} in space {}, flags {}, result {}, dimension {}, samples {}, id {}",
                    static_cast<u32>(binding.kind), binding.count, binding.firstRegister, binding.space, binding.flags,
                    binding.returnType, binding.dimension, binding.sampleCount, binding.id));
  }
  BindingRecord binding;
  BufferRecord buffer;
  VariableRecord variable;
  say("a binding past the last", view.GetResourceBindingDesc(record.bindings, &binding));
  say("a binding of another name", view.GetResourceBindingDescByName("other", &binding));
  say("a binding with no place", view.GetResourceBindingDesc(0, nullptr));
  say("a buffer of another name", view.GetConstantBufferByName("other")->GetDesc(&buffer));
  say("a variable of another name", view.GetVariableByName("other")->GetDesc(&variable));
}

void sayParameters(ID3D12ShaderReflection& shader, std::string_view side,
                   Status (ID3D12ShaderReflection::*describeAt)(u32, ParameterRecord*)) {
  ParameterRecord record;
  u32 index = 0;
  for (; succeeded((shader.*describeAt)(index, &record)); ++index)
    say(fmt::format("the {} {}{}", side, record.semantic, record.semanticIndex),
        fmt::format("register {}, system value {}, type {}, masks {} and {}", record.registerIndex, record.systemValue,
                    record.componentType, record.mask, record.accessMask));
  say(fmt::format("an {} past the last", side), (shader.*describeAt)(index, &record));
}

void askOfShader(ID3D12ShaderReflection& shader) {
  const auto record = recordOf<ShaderRecord>(&shader);
  u32 level = 0;
  shader.GetMinFeatureLevel(&level);
  say("a shader",
      fmt::format("version {:#x}, flags {}, features {:#x}, level {:#x}, {} threads, by samples {}", record.version,
                  record.flags, shader.GetRequiresFlags(), level, shader.GetThreadGroupSize(nullptr, nullptr, nullptr),
                  shader.IsSampleFrequencyShader() & 0xff));
  sayResources(shader, record);
  sayParameters(shader, "input", &ID3D12ShaderReflection::GetInputParameterDesc);
  sayParameters(shader, "output", &ID3D12ShaderReflection::GetOutputParameterDesc);
}

void askOfFunctions(ID3D12LibraryReflection& functions) {
  const u32 count = recordOf<LibraryRecord>(&functions).functions;
  for (i32 index = 0; index < static_cast<i32>(count); ++index) {
    ID3D12FunctionReflection* function = functions.GetFunctionByIndex(index);
    const auto record = recordOf<FunctionRecord>(function);
    say("the function " + quoted(record.name),
        fmt::format("version {:#x}, features {:#x}", record.version, record.requiredFeatures));
    sayResources(*function, record);
  }
  FunctionRecord none;
  say("a function past the last", functions.GetFunctionByIndex(static_cast<i32>(count))->GetDesc(&none));
}

} // namespace

void askOfReflection(const Library& library) {
  startSection("Reflection");
  const std::string container = library.outputOf(sceneShader, {L"-Tps_6_0"});
  const std::string functions = library.outputOf(libraryShader, {L"-Tlib_6_6"});
  askOfShader(*reflectionOf<ID3D12ShaderReflection>(library, container));
  askOfFunctions(*reflectionOf<ID3D12LibraryReflection>(library, functions));

  const std::pair<const char*, std::string> files[] = {
      {"the reflection output", library.outputOf(sceneShader, {L"-Tps_6_0"}, OutputKind::Reflection)},
      {"a stripped container", library.outputOf(sceneShader, {L"-Tps_6_0", L"-Qstrip_reflect"})},
      {"a STAT part", library.partOf(container, "STAT")},
      {"a DXIL part", library.partOf(container, "DXIL")},
      {"a PDB", library.outputOf(sceneShader, {L"-Tps_6_0", L"-Zi"}, OutputKind::Pdb)},
      {"a root signature", library.outputOf(pixelShader, {L"-Tps_6_0"}, OutputKind::RootSignature)},
      {"a library", functions},
      {"half a container", container.substr(0, container.size() / 2)},
      {"text", std::string(pixelShader)}};
  for (const auto& [name, bytes] : files) {
    const auto shader = reflectionOf<ID3D12ShaderReflection>(library, bytes);
    say(fmt::format("{} as a shader", name),
        shader.object ? fmt::format("{} bindings", recordOf<ShaderRecord>(shader.get()).bindings) : describe(shader));
  }
  say("a shader as a library", reflectionOf<ID3D12LibraryReflection>(library, container));
}

} // namespace dxilc::probe
